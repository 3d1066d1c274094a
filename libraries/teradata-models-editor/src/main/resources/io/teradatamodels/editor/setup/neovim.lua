-- Written by mvn teradata:editor, for Neovim 0.11 or later. Load it with :luafile .teradata/neovim.lua
local folder = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h')
local root = vim.fs.dirname(folder)
local launcher = folder .. (vim.fn.has('win32') == 1 and '/language-server.cmd' or '/language-server')

vim.filetype.add({ extension = { vm = 'sql', bteq = 'sql', btq = 'sql' } })
vim.lsp.config('teradata', {
  cmd = { launcher },
  filetypes = { 'sql', 'yaml' },
  root_dir = function(buffer, attach)
    if vim.fs.relpath(root, vim.api.nvim_buf_get_name(buffer)) then
      attach(root)
    end
  end,
})
vim.lsp.enable('teradata')
