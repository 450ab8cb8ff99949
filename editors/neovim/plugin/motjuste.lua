-- Turns motjuste on. Nothing else is loaded until a file that may be a translation is opened.

if vim.g.loaded_motjuste then
  return
end
vim.g.loaded_motjuste = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("motjuste needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

vim.filetype.add({
  extension = {
    tmx = "xml",
    tbx = "xml",
    sdlxliff = "xml",
    mqxliff = "xml",
    arb = "json",
    mdx = "markdown.mdx",
    vtt = "vtt",
  },
})

vim.api.nvim_create_user_command("Motjuste", function(call)
  require("motjuste.commands").run(call)
end, {
  nargs = "*",
  range = true,
  desc = "Work on a translation; see :help :Motjuste",
  complete = function(lead, line)
    return require("motjuste.commands").complete(lead, line)
  end,
})

-- This is no `on_attach`, which one of the user's own would replace.
vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("motjuste", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "motjuste" then
      require("motjuste.buffer").attach(client, event.buf)
    end
  end,
})

vim.lsp.enable("motjuste")
