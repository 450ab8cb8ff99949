--- Requests to the server of the current buffer, and the shapes of its answers.
local M = {}

---@class motjuste.Status
---@field ready boolean
---@field languages? { source: string, target: string } absent for a file that is no translation
---@field units integer
---@field learning? { stage: string, done: integer, total: integer }
---@field progress? { total: integer, translated: integer, review: integer, untranslated: integer }

---@class motjuste.Candidate
---@field text string
---@field probability number
---@field origin string
---@field count? integer
---@field synonyms? string[]

---@class motjuste.Ranking
---@field term string
---@field candidates motjuste.Candidate[]

---@class motjuste.Usage
---@field translation string
---@field count integer
---@field examples { source: string, target: string, origin: string, line: integer }[]

--- Long enough for the first request after a start; later ones take a millisecond.
local patience_ms = 10000

---@return vim.lsp.Client
function M.client()
  return vim.lsp.get_clients({ name = "motjuste", bufnr = 0 })[1]
    or error("this buffer is no translation; see :checkhealth motjuste", 0)
end

--- The program that the server is started from, or nil if the user starts it with a function.
---@return string?
function M.program()
  local command = vim.lsp.config.motjuste.cmd
  return type(command) == "table" and command[1] or nil
end

--- Adds the current file and cursor to a request's parameters.
---@param params? table
---@return table
local function at_cursor(params)
  return vim.tbl_extend("error", vim.lsp.util.make_position_params(0, M.client().offset_encoding), params or {})
end

--- Waits for the answer, so that keys typed ahead and macros land where a command leaves the cursor.
---@param method string
---@param params table
---@return any
local function call(method, params)
  local response, failure = M.client():request_sync(method, params, patience_ms, 0)
  if not response or response.err then
    error(response and response.err.message or failure or "the server has stopped", 0)
  end
  return response.result
end

--- Sends a request about the current file and cursor.
---@param method string
---@param params? table
---@return any
function M.request(method, params)
  return call(method, at_cursor(params))
end

--- Runs one of the server's commands at the cursor.
---@param command string
---@param argument? table
---@return lsp.Location? place where the server wants the cursor
function M.execute(command, argument)
  return call("workspace/executeCommand", { command = command, arguments = { at_cursor(argument) } })
end

return M
