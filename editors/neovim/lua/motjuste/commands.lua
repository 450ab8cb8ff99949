--- The `:Motjuste` command.
local segments = require("motjuste.segments")
local server = require("motjuste.server")
local terms = require("motjuste.terms")

local M = {}

---@param command string
---@return fun()
local function advance(command)
  return function()
    if not segments.step(command) then
      vim.notify("Nothing else is left to translate in this file.")
    end
  end
end

--- Opens the sample project. It is written once, so that work in it is kept.
local function demo()
  local folder = vim.fs.joinpath(vim.fn.stdpath("data"), "motjuste", "demo")
  local article = vim.fs.joinpath(folder, "article.po")
  if not vim.uv.fs_stat(article) then
    local run = vim.system({ server.program() or "motjuste", "demo", folder }):wait()
    if run.code ~= 0 then
      error(run.stderr, 0)
    end
  end
  vim.cmd.edit(vim.fn.fnameescape(article))
end

local function status()
  local line = require("motjuste").status()
  vim.notify(line ~= "" and line or "This buffer is no translation.")
end

---@type table<string, fun(argument: string)>
local subcommands = {
  confirm = advance("motjuste.confirm"),
  next = advance("motjuste.next"),
  previous = advance("motjuste.previous"),
  fill = function()
    segments.step("motjuste.fill")
  end,
  original = segments.original,
  lookup = terms.lookup,
  add = terms.add,
  concordance = terms.concordance,
  demo = demo,
  status = status,
}

---@param call vim.api.keyset.create_user_command.command_args
function M.run(call)
  local name, argument = call.args:match("^(%S*)%s*(.-)%s*$")
  if argument == "" and call.range > 0 then
    argument = table.concat(vim.fn.getregion(vim.fn.getpos("'<"), vim.fn.getpos("'>")), " ")
  end
  local subcommand = subcommands[name ~= "" and name or "status"]
    or function()
      error(("no command “%s”; there are %s"):format(name, table.concat(M.complete("", ""), ", ")), 0)
    end
  local ok, failure = pcall(subcommand, argument)
  if not ok then
    vim.notify(("motjuste: %s"):format(failure), vim.log.levels.ERROR)
  end
end

--- Completes the name of a subcommand.
---@param lead string the word being typed
---@param line string the whole command line
---@return string[]
function M.complete(lead, line)
  if line:match("Motjuste%s+%S+%s") then
    return {}
  end
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, vim.tbl_keys(subcommands))
  table.sort(names)
  return names
end

return M
