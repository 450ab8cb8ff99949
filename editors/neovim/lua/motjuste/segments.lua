--- Commands on the segment under the cursor. The server makes the edits and says where to go.
local server = require("motjuste.server")

local M = {}

---@param place lsp.Location
---@param position lsp.Position
---@param encoding string
local function go(place, position, encoding)
  local point = { uri = place.uri, range = { start = position, ["end"] = position } }
  vim.lsp.util.show_document(point, encoding, { reuse_win = place.uri ~= vim.uri_from_bufnr(0), focus = true })
end

--- Runs a server command at the cursor, and follows it.
---@param command string
---@param argument? table
---@return boolean moved
function M.step(command, argument)
  local encoding = server.client().offset_encoding
  local place = server.execute(command, argument)
  if place then
    go(place, place.range["end"], encoding)
  end
  return place ~= nil
end

--- Shows the other side of the segment in another window, and stays in this one.
function M.original()
  local encoding = server.client().offset_encoding
  local place = server.execute("motjuste.counterpart") or error("this file has no other side to show", 0)
  local here = vim.api.nvim_get_current_win()
  local other = vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(window)
    return window ~= here and vim.uri_from_bufnr(vim.api.nvim_win_get_buf(window)) == place.uri
  end)
  vim.api.nvim_set_current_win(other or vim.api.nvim_open_win(0, false, { split = "left" }))
  go(place, place.range.start, encoding)
  vim.api.nvim_set_current_win(here)
end

return M
