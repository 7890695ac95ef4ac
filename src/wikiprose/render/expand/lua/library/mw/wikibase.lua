-- `mw.wikibase`, as on a page with no linked item and a repository with no entities.
-- A call that asks for data is noted: if it then shows nothing, it leaves a hole.
local ask = library.services.ask

local RANKS = { RANK_DEPRECATED = 0, RANK_NORMAL = 1, RANK_PREFERRED = 2, RANK_TRUTH = 3 }

local wikibase = { entity = { claimRanks = RANKS } }

local function define(names, answer)
	for name in string.gmatch(names, "%S+") do
		wikibase[name] = function()
			ask("note_missing_data")
			return type(answer) == "table" and {} or answer
		end
	end
end

define("getEntity getEntityObject getEntityIdForCurrentPage getEntityIdForTitle getEntityUrl", nil)
define("getLabel label getLabelWithLang getLabelByLang getSitelink sitelink", nil)
define("getDescription description getDescriptionWithLang getDescriptionByLang", nil)
define("resolvePropertyId getReferencedEntityId getPropertyOrder", nil)
define("getBestStatements getAllStatements getBadges", {})
define("renderSnak renderSnaks formatValue formatValues", "")
define("entityExists", false)

function wikibase.isValidEntityId(id)
	return type(id) == "string"
		and (id:find("^[QPL][1-9]%d*$") or id:find("^L[1-9]%d*%-[FS][1-9]%d*$")) ~= nil
end

function wikibase.getGlobalSiteId()
	return library.site.wikiId
end

function wikibase.orderProperties(properties)
	return properties
end

return wikibase
