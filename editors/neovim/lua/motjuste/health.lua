--- `:checkhealth motjuste`.
local M = {}

---@param program string
---@param client vim.lsp.Client
local function check_project(program, client)
  vim.health.start("Project " .. (client.root_dir or "of files with no root"))
  for buffer in pairs(client.attached_buffers) do
    local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":~:.")
    local status = require("motjuste").status(buffer)
    if status ~= "" then
      vim.health.ok(name .. ": " .. status)
    else
      vim.health.info(name .. " is no translation")
    end
  end
  if client.root_dir then
    local doctor = vim.system({ program, "doctor" }, { cwd = client.root_dir, text = true }):wait()
    local report = doctor.code == 0 and vim.health.info or vim.health.warn
    report(vim.trim(doctor.stdout .. doctor.stderr))
  end
end

function M.check()
  vim.health.start("Program")
  local program = require("motjuste.server").program() or "motjuste"
  if vim.fn.executable(program) == 0 then
    vim.health.error(program .. " is not found", "Put it on your PATH, or name it: see :help motjuste-program")
    return
  end
  local version = vim.system({ program, "--version" }):wait().stdout or ""
  vim.health.ok(("%s (%s)"):format(vim.trim(version), vim.fn.exepath(program)))

  local clients = vim.lsp.get_clients({ name = "motjuste" })
  if #clients == 0 then
    vim.health.info("It is not running. Open a translation, or try :Motjuste demo")
  end
  for _, client in ipairs(clients) do
    check_project(program, client)
  end
end

return M
