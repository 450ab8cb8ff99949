--- Keeps each buffer's status in `b:motjuste`, and equips the buffers that turn out to be translations.
local M = {}

--- A burst of keys costs one status request in this many milliseconds.
local settle_ms = 150

---@param buffer integer
---@return string
local function group_name(buffer)
  return "motjuste.buffer." .. buffer
end

--- Opens Neovim's own menu while the translator types. The server offers nothing outside a target.
---@param client vim.lsp.Client
---@param buffer integer
local function complete_while_typing(client, buffer)
  vim.lsp.completion.enable(true, client.id, buffer, {
    autotrigger = true,
    -- Every item's kind is "Text", which tells a translator nothing.
    convert = function()
      return { kind = "" }
    end,
  })
  -- By default Neovim would insert the first item unasked.
  vim.bo[buffer].completeopt = "menuone,noselect,popup"
  vim.api.nvim_create_autocmd("InsertCharPre", {
    group = group_name(buffer),
    buffer = buffer,
    callback = function()
      if vim.fn.pumvisible() == 0 then
        vim.schedule(vim.lsp.completion.get)
      end
    end,
  })
  -- A sentence can be accepted word by word.
  vim.api.nvim_create_autocmd("CompleteDone", {
    group = group_name(buffer),
    buffer = buffer,
    callback = function()
      if vim.v.event.reason == "accept" then
        vim.schedule(vim.lsp.completion.get)
      end
    end,
  })
end

---@param client vim.lsp.Client
---@param buffer integer
local function equip(client, buffer)
  local has_other_menu = package.loaded["blink.cmp"] or package.loaded["cmp"] or _G["MiniCompletion"]
  if vim.F.if_nil(vim.g.motjuste_completion, not has_other_menu) then
    complete_while_typing(client, buffer)
  end
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  vim.api.nvim_exec_autocmds("User", { pattern = "MotjusteAttach", modeline = false, data = { buf = buffer } })
end

---@param client vim.lsp.Client
---@param buffer integer
local function refresh(client, buffer)
  if not vim.lsp.buf_is_attached(buffer, client.id) then
    return
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  ---@diagnostic disable-next-line: param-type-mismatch (Neovim's types know only the standard methods)
  client:request("motjuste/status", params, function(_, status)
    ---@cast status motjuste.Status?
    if not (status and status.languages and vim.lsp.buf_is_attached(buffer, client.id)) then
      return
    end
    local is_new = vim.b[buffer].motjuste == nil
    vim.b[buffer].motjuste = status
    if is_new then
      equip(client, buffer)
    end
    vim.cmd.redrawstatus({ bang = true })
  end, buffer)
end

--- Follows a buffer until the server leaves it.
---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  local group = vim.api.nvim_create_augroup(group_name(buffer), {})
  local pending = false
  local function refresh_soon()
    if pending or not vim.b[buffer].motjuste then
      return
    end
    pending = true
    vim.defer_fn(function()
      pending = false
      refresh(client, buffer)
    end, settle_ms)
  end

  vim.api.nvim_create_autocmd(
    { "TextChanged", "TextChangedI" },
    { group = group, buffer = buffer, callback = refresh_soon }
  )
  vim.api.nvim_create_autocmd("LspProgress", { group = group, callback = refresh_soon })
  vim.api.nvim_create_autocmd("User", {
    group = group,
    pattern = "MotjusteChanged",
    callback = function()
      refresh(client, buffer)
    end,
  })
  vim.api.nvim_create_autocmd("LspDetach", {
    group = group,
    buffer = buffer,
    callback = function(event)
      if event.data.client_id == client.id then
        vim.b[buffer].motjuste = nil
        vim.api.nvim_del_augroup_by_id(group)
      end
    end,
  })
  vim.b[buffer].motjuste = nil
  refresh(client, buffer)
end

return M
