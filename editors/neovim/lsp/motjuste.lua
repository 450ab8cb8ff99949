-- A release archive, and a clone after `go build ./cmd/motjuste`, have the program two folders above the plugin.
local plugin = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h")
local beside = vim.fn.exepath(vim.fs.normalize(plugin .. "/../../motjuste"))

---@type vim.lsp.Config
return {
  cmd = { beside ~= "" and beside or "motjuste", "serve" },
  -- The server tells which of these files are translations, and says nothing about the others.
  filetypes = { "po", "xml", "markdown", "markdown.mdx", "mdx", "text", "json", "srt", "vtt" },
  root_markers = { "motjuste.toml", "omegat.project", ".git" },
  handlers = {
    ["motjuste/changed"] = function()
      vim.api.nvim_exec_autocmds("User", { pattern = "MotjusteChanged", modeline = false })
    end,
  },
}
