--- Commands that look terms up and record them. Each takes the term under the cursor if it is given none.
local server = require("motjuste.server")

local M = {}

---@return motjuste.Ranking
local function at_cursor()
  return server.request("motjuste/translations") or { term = vim.fn.expand("<cword>"), candidates = {} }
end

---@param candidate motjuste.Candidate
---@return string
local function describe(candidate)
  local basis = candidate.origin
  if candidate.count then
    basis = ("%s, %d×"):format(basis, candidate.count)
  end
  if candidate.synonyms then
    basis = ("%s via %s"):format(basis, table.concat(candidate.synonyms, ", "))
  end
  return ("%3.0f%%  %s  (%s)"):format(100 * candidate.probability, candidate.text, basis)
end

--- Lists a term's translations, and inserts the chosen one.
---@param query string the term, and any synonyms after commas
function M.lookup(query)
  ---@type motjuste.Ranking?
  local ranking
  local term, rest = query:match("^([^,]*),?(.*)")
  if query == "" then
    ranking = at_cursor()
    term = ranking.term
  end
  if not ranking or #ranking.candidates == 0 then
    local synonyms = vim.split(vim.trim(rest), "%s*,%s*", { trimempty = true })
    -- An empty list would mean "use none"; without one, the server finds its own.
    ranking = server.request("motjuste/lookup", { term = vim.trim(term), synonyms = synonyms[1] and synonyms })
  end
  if not ranking or #ranking.candidates == 0 then
    vim.notify(("Nothing is known of “%s”. Try a synonym after a comma."):format(term))
    return
  end
  vim.ui.select(ranking.candidates, { prompt = ranking.term .. " →", format_item = describe }, function(chosen)
    if chosen then
      require("motjuste.segments").step("motjuste.insert", { text = chosen.text })
    end
  end)
end

--- Adds a term to the glossary, and asks for its translation unless that is given.
---@param entry string "term = translation", or the term alone
function M.add(entry)
  local source, target = entry:match("^(.-)%s*=%s*(.+)$")
  ---@param translation string?
  local function save(translation)
    if translation and translation ~= "" then
      server.execute("motjuste.addTerm", { source = source, target = translation })
      vim.notify(("Added %s → %s to the glossary."):format(source, translation))
    end
  end
  if source then
    return save(target)
  end
  local ranking = entry == "" and at_cursor() or { term = entry, candidates = {} }
  source = ranking.term
  vim.ui.input({ prompt = source .. " → ", default = vim.tbl_get(ranking, "candidates", 1, "text") }, save)
end

--- Shows how a text has been translated, searching the originals first and then the translations.
---@param text string
function M.concordance(text)
  text = text ~= "" and text or at_cursor().term
  ---@type motjuste.Usage[]
  local usages = server.request("motjuste/concordance", { text = text, side = "source" }) or {}
  if #usages == 0 then
    usages = server.request("motjuste/concordance", { text = text, side = "target" }) or {}
  end
  if #usages == 0 then
    vim.notify(("“%s” is not in your memory."):format(text))
    return
  end
  local lines = {}
  for _, usage in ipairs(usages) do
    local heading = usage.translation ~= "" and ("%s → %s"):format(text, usage.translation) or "Other uses"
    table.insert(lines, ("%s  (%d×)"):format(heading, usage.count))
    for _, example in ipairs(usage.examples) do
      vim.list_extend(lines, {
        "  " .. example.source,
        "  " .. example.target,
        ("    %s:%d"):format(example.origin, example.line or 1),
      })
    end
    table.insert(lines, "")
  end
  vim.lsp.util.open_floating_preview(lines, "", { focus_id = "motjuste/concordance", max_height = 24 })
end

return M
