-- The fields of a title that are worked out when first read, each by the function of its name.
local ask, namespaces, as_text = library.services.ask, library.site.namespaces, library.values.text

local MEDIA, SPECIAL, FILE = -2, -1, 6

local function make(namespace, text)
	return library.title.makeTitle(namespace, text)
end

local function underscored(text)
	return (text:gsub(" ", "_"))
end

local function path(title)
	return namespaces[title.namespace].hasSubpages and library.text.split(title.text, "/", true)
		or { title.text }
end

local function about_page(service)
	return function(title)
		return title.interwiki == "" and ask(service, namespaces[title.namespace].id, as_text(title.text))
	end
end
local exists, page_id = about_page("exists"), about_page("page_id")
local content, redirect = about_page("content"), about_page("redirect")

local properties = {}

-- These four are asked for only by the current title.
function properties.namespace()
	return ask("current_namespace")
end

function properties.text()
	return ask("current_name")
end

function properties.fragment()
	return ""
end

function properties.interwiki()
	return ""
end

function properties.nsText(title)
	return underscored(namespaces[title.namespace].name)
end

function properties.subjectNsText(title)
	return underscored(namespaces[title.namespace].subject.name)
end

function properties.talkNsText(title)
	return title.canTalk and underscored(namespaces[title.namespace].talk.name) or nil
end

function properties.canTalk(title)
	return namespaces[title.namespace].talk ~= nil
end

function properties.isContentPage(title)
	return namespaces[title.namespace].isContent
end

function properties.isTalkPage(title)
	return namespaces[title.namespace].isTalk
end

function properties.isSpecialPage(title)
	return title.namespace == SPECIAL
end

function properties.isExternal(title)
	return title.interwiki ~= ""
end

function properties.isLocal(title)
	return title.interwiki == "" or library.interwikis[title.interwiki] == true
end

function properties.isSubpage(title)
	return namespaces[title.namespace].hasSubpages and #path(title) > 1
end

function properties.rootText(title)
	return path(title)[1]
end

function properties.subpageText(title)
	return table.remove(path(title))
end

function properties.baseText(title)
	return title.isSubpage and title.text:sub(1, -#title.subpageText - 2) or title.text
end

function properties.rootPageTitle(title)
	return make(title.namespace, title.rootText)
end

function properties.basePageTitle(title)
	return make(title.namespace, title.baseText)
end

function properties.subjectPageTitle(title)
	return title.isTalkPage and make(title.namespace - 1, title.text) or title
end

function properties.talkPageTitle(title)
	return title.canTalk and make(namespaces[title.namespace].talk.id, title.text) or nil
end

function properties.id(title)
	return page_id(title) or 0
end

function properties.exists(title)
	return title.namespace == MEDIA or title.namespace == SPECIAL or exists(title)
end

function properties.content(title)
	return content(title) or nil
end

function properties.contentModel(title)
	return ask("content_model", namespaces[title.namespace].id, as_text(title.text))
end

function properties.redirectTarget(title)
	local target = redirect(title)
	return target
			and library.title.makeTitle(target.namespace, target.text, target.fragment, target.interwiki)
		or false
end

function properties.isRedirect(title)
	return title.redirectTarget ~= false
end

function properties.pageLang()
	return library.language.getContentLanguage()
end

-- These come from rendering or from tables that a dump does not have.
function properties.categories()
	return {}
end

function properties.protectionLevels(title)
	return exists(title) and { edit = {}, move = {} } or {}
end

function properties.cascadingProtection()
	return { restrictions = {}, sources = {} }
end

function properties.isDisambiguationPage()
	return false
end

function properties.fileExists(title)
	return title.file and true
end

function properties.prefixedText(title)
	local name = namespaces[title.namespace].name
	return (title.isExternal and title.interwiki .. ":" or "")
		.. (name ~= "" and name .. ":" or "")
		.. title.text
end

function properties.fullText(title)
	return title.prefixedText .. (title.fragment ~= "" and "#" .. title.fragment:gsub("[ _]+", " ") or "")
end

-- Most files are on Commons, so each is taken to exist. Pictures are never shown, and any size will do.
function properties.file(title)
	if title.namespace == FILE or title.namespace == MEDIA then
		return { exists = true, width = 800, height = 600, size = 0, mimeType = "image/png" }
	end
end

return properties
