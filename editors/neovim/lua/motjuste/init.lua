--- The Neovim front end of motjuste. It needs no set-up; see `:help motjuste`.
local M = {}

--- The language pair, the learning and the file's progress, such as "de → en · 12/40".
--- It is empty for a buffer that is no translation, and cheap enough for a status line.
---@param buffer? integer the current one by default
---@return string
function M.status(buffer)
  ---@type motjuste.Status?
  local status = vim.b[buffer or 0].motjuste
  if not status then
    return ""
  end
  local parts = { ("%s → %s"):format(status.languages.source, status.languages.target) }
  if not status.ready or status.learning then
    table.insert(parts, status.learning and status.learning.stage or "learning")
  end
  if status.progress then
    table.insert(parts, ("%d/%d"):format(status.progress.translated, status.progress.total))
  end
  return table.concat(parts, " · ")
end

return M
