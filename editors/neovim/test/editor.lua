-- Works through job.po in a second Neovim, which has the user's configuration and gets real keys.
-- `go test ./editors` installs the plugin, and runs this with `nvim -l` in the project's folder.

local editor = vim.fn.jobstart({ vim.v.progpath, "--embed", "--headless", "-n", "job.po" }, { rpc = true })

---@param keys string
local function press(keys)
  vim.rpcrequest(editor, "nvim_input", keys)
end

--- Evaluates a Lua expression in the editor. A "Press ENTER" prompt would block it, and so fails the test.
---@param expression string
---@return any
local function look(expression)
  assert(not vim.rpcrequest(editor, "nvim_get_mode").blocking or vim.wait(5000, function()
    return not vim.rpcrequest(editor, "nvim_get_mode").blocking
  end), "the editor waits at a prompt")
  return vim.rpcrequest(editor, "nvim_exec_lua", "return " .. expression, {})
end

--- Waits until an expression's text matches a pattern.
---@param what string
---@param expression string
---@param pattern string
local function expect(what, expression, pattern)
  local seen
  local matched = vim.wait(60000, function()
    seen = tostring(look(expression))
    return seen:find(pattern) ~= nil
  end, 50)
  assert(
    matched,
    ("%s: want %s, got:\n%s\nMessages:\n%s"):format(what, pattern, seen, look("vim.fn.execute('messages')"))
  )
  print("ok: " .. what)
end

local line = "vim.api.nvim_get_current_line()"
local status = "require('motjuste').status()"
local findings = "vim.inspect(vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(0)))"
local menu = "vim.fn.pumvisible() == 1 and vim.fn.complete_info().items[1].word"
local float = "vim.b.lsp_floating_preview and vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview)"
  .. " and table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, false), '\\n')"

-- Stand in for the person at vim.ui.select, who takes the first item unless g:choice names another.
look([[(function()
  vim.o.cmdheight = 5
  vim.ui.select = function(items, options, choose)
    choose(vim.iter(items):find(function(item) return options.format_item(item):find(vim.g.choice or "", 1, true) end))
  end
end)()]])

expect("the plugin turns itself on", status, "^de → en · 2/4$")

press("/Diese \\zsTypen<CR>K")
expect("a hover names its trigger", float, "Typen.- → .-types.*Körpertypen")

expect("a broken placeholder is found", findings, "placeholder")
press("/%s<CR>:let g:choice = '%d'<CR>gra")
expect("a quick fix mends it", line, '^msgstr "We measured %%d children."$')
expect("and the finding goes", "not (" .. findings .. "):find('placeholder')", "true")

press(":unlet g:choice<CR>gg:Motjuste next<CR>iThese t")
expect("the menu opens by itself, with the context's choice first", menu, "^types")
press("<C-n><C-y>")
expect("a completion is accepted", line, '^msgstr "These types.*"$')

press('<Esc>0ci"These types are innate.<Esc>:Motjuste confirm<CR>')
expect("confirming goes to the next segment", "vim.fn.getline(vim.fn.line('.') - 1)", "Das Ergebnis")
expect("the progress follows", status, "3/4$")

press(":Motjuste add Ergebnis = upshot<CR>")
expect("a new term is saved", "vim.fn.execute('messages')", "Added Ergebnis → upshot")
press(":Motjuste lookup Ergebnis<CR>")
expect("a look-up finds and inserts it", line, '^msgstr "[Uu]pshot"$')

press(":Motjuste concordance Typen<CR>")
expect("the concordance has both senses", float, "Typen → guys")

press(":Motjuste original<CR>")
expect(
  "the original opens beside",
  "vim.fn.getbufoneline('%', vim.fn.line('.', vim.fn.win_getid(1)))",
  "^msgid .Das Ergebnis"
)

press(":checkhealth motjuste<CR>")
expect("the health check passes", "table.concat(vim.fn.getline(1, '$'))", "OK.*job.po: de → en")

press(":help motjuste-lookup<CR>")
expect("the help has tags", line, "%*motjuste%-lookup%*")

press(":Motjuste demo<CR>")
expect("the demo opens", "vim.fn.expand('%:t') .. ' ' .. " .. status, "^article.po de → en · %d+/%d+$")

vim.rpcnotify(editor, "nvim_command", "qall!")
vim.fn.jobwait({ editor })
