package refs

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/tree"
)

// scriptEndings are the extensions that the import of a script or a style sheet may leave out.
const scriptEndings = ".ts .tsx .d.ts .js .jsx .mjs .cjs .mts .cts .js.flow .json .vue .svelte" +
	" .ios.js .android.js .native.js .web.js .ios.tsx .android.tsx .native.tsx .web.tsx"

const styleEndings = ".scss .sass .less .css"

// resolveScript resolves an import of JavaScript, TypeScript or a style sheet.
func (ix *Index) resolveScript(from string, ref Reference) Target {
	if len(ref.parts) == 0 || IsRemote(ref.Path) {
		return Target{Leads: Outside}
	}
	isStyle := lexicon.Among(path.Ext(from), styleEndings)
	isRelative := ref.parts[0].text == "." || ref.parts[0].text == ".."
	if isRelative || isStyle {
		target := ix.followScript(path.Dir(from), ref.parts, isStyle)
		if target.Leads != Nowhere {
			return target
		}
	}
	if isRelative {
		return ix.guess(ref)
	}
	target := ix.byCompilerPaths(from, ref)
	if target.Leads != Nowhere {
		return target
	}

	nameLength := 1
	if len(ref.parts[0].text) > 1 && ref.parts[0].text[0] == '@' {
		nameLength = min(2, len(ref.parts))
	}
	name := join(ref.parts[:nameLength])
	if folder, ok := ix.scriptPackages()[name]; ok {
		return ix.inScriptPackage(folder, ref.parts[nameLength:])
	}
	if ix.requiredScripts()[name] {
		return Target{Leads: Outside}
	}

	// It may be an alias that a bundler's config makes, such as "@/" or "$lib/".
	isAlias := lexicon.StartsWith(ref.Path, "@/", "~", "#", "$", "/")
	target = ix.search(ref.parts, scriptEndings)
	if target.found() && len(ref.parts) > 1 {
		return target
	}
	target = ix.search(ref.parts[1:], scriptEndings)
	if target.found() && (isAlias || nameLength > 1) {
		first := ref.parts[0]
		first.text = strings.TrimLeft(first.text, "@~#$")
		target.Steps = append(target.Steps, ix.resolveWord(first).Steps...)
		return target
	}
	if isAlias {
		return ix.guess(ref)
	}
	return Target{Leads: Outside}
}

// followScript is [Index.follow] for an import, which may name what a file compiles to, or a Sass partial.
func (ix *Index) followScript(folder string, parts []part, isStyle bool) Target {
	endings := scriptEndings
	if isStyle {
		endings = styleEndings
	}
	target := ix.follow(folder, parts, endings)
	if target.Leads != Nowhere || len(parts) == 0 {
		return target
	}
	last := parts[len(parts)-1]
	switch {
	case isStyle:
		last.text = "_" + last.text
	case lexicon.EndsWith(last.text, ".js", ".jsx", ".mjs", ".cjs"):
		last.text = withoutExtension(last.text)
	}
	return ix.follow(folder, append(parts[:len(parts)-1:len(parts)-1], last), endings)
}

// inScriptPackage resolves what follows the name of a package of the workspace. The
// package's exports may lead it into any of its folders.
func (ix *Index) inScriptPackage(folder string, parts []part) Target {
	target := ix.followScript(folder, parts, false)
	if target.Leads != Nowhere {
		return target
	}
	var within []string
	for _, base := range ix.basesOf(parts, scriptEndings) {
		if tree.Within(base, folder) {
			within = append(within, base)
		}
	}
	if len(within) > 0 {
		return ix.followAll(within, parts, scriptEndings)
	}
	target = ix.guess(Reference{parts: parts})
	target.Leads = Likely
	return target
}

// json returns a manifest or a config, which may have comments.
func (ix *Index) json(file string) gjson.Result {
	return remember(ix, question{method: "json", about: file}, func() gjson.Result {
		return gjson.ParseBytes(jsonc.ToJSON(ix.text(file)))
	})
}

// scriptPackages returns the folder of each package of the tree, by its name.
func (ix *Index) scriptPackages() map[string]string {
	return remember(ix, question{method: "scriptPackages"}, func() map[string]string {
		found := map[string]string{}
		for _, manifest := range ix.named("package.json", "") {
			found[ix.json(manifest).Get("name").Str] = path.Dir(manifest)
		}
		return found
	})
}

// requiredScripts returns the names of the packages that those of the tree depend on.
func (ix *Index) requiredScripts() map[string]bool {
	return remember(ix, question{method: "requiredScripts"}, func() map[string]bool {
		found := map[string]bool{}
		for _, manifest := range ix.named("package.json", "") {
			for list := range strings.FieldsSeq("dependencies devDependencies peerDependencies optionalDependencies") {
				for name := range ix.json(manifest).Get(list).ForEach {
					_, isOwn := ix.scriptPackages()[name.Str]
					found[name.Str] = !isOwn
				}
			}
		}
		return found
	})
}

// compilerPaths is what a tsconfig.json, with those that it extends, says of imports that are not relative.
type compilerPaths struct {
	baseURL     string // empty if it has none
	paths       gjson.Result
	pathsFolder string // that of the config which has the paths
}

func (ix *Index) compilerPathsIn(folder string) *compilerPaths {
	return remember(ix, question{method: "compilerPathsIn", about: folder}, func() *compilerPaths {
		paths := &compilerPaths{}
		for name := range strings.FieldsSeq("jsconfig.json tsconfig.app.json tsconfig.json") {
			ix.readCompilerPaths(path.Join(folder, name), paths, map[string]bool{})
		}
		return paths
	})
}

func (ix *Index) readCompilerPaths(config string, into *compilerPaths, seen map[string]bool) {
	if seen[config] {
		return
	}
	seen[config] = true
	folder := path.Dir(config)
	value := ix.json(config)
	for _, extended := range value.Get("extends").Array() {
		ix.readCompilerPaths(path.Join(folder, strings.TrimSuffix(extended.Str, ".json")+".json"), into, seen)
	}
	base := value.Get("compilerOptions.baseUrl")
	if base.Exists() {
		into.baseURL = path.Join(folder, base.Str)
	}
	paths := value.Get("compilerOptions.paths")
	if paths.Exists() {
		into.paths = paths
		into.pathsFolder = folder
	}
}

// byCompilerPaths resolves an import by the "paths" and "baseUrl" of the configs above a file.
func (ix *Index) byCompilerPaths(from string, ref Reference) Target {
	for folder := range upFrom(path.Dir(from)) {
		config := ix.compilerPathsIn(folder)
		base := config.baseURL
		if base == "" {
			base = config.pathsFolder
		}
		for alias, places := range config.paths.ForEach {
			for _, place := range places.Array() {
				target := ix.byAlias(ref, alias.Str, path.Join(base, place.Str))
				if target.Leads != Nowhere {
					return target
				}
			}
		}
		if config.baseURL == "" {
			continue
		}
		target := ix.followScript(config.baseURL, ref.parts, false)
		if target.Leads != Nowhere {
			return target
		}
	}
	return Target{}
}

// byAlias resolves an import by one entry of "paths", such as "@/*" for "src/*".
func (ix *Index) byAlias(ref Reference, alias, place string) Target {
	prefix, hasStar := strings.CutSuffix(alias, "*")
	rest, matches := strings.CutPrefix(ref.Path, prefix)
	if !matches || (!hasStar && rest != "") {
		return Target{}
	}
	before, after, _ := strings.Cut(place, "*")
	// The parts of the place are not in the file, so they are given offsets before its start.
	parts := split(before, -len(before)-1, "/")
	parts = append(parts, split(rest, ref.End-len(rest), "/")...)
	if strings.HasPrefix(after, "/") {
		parts = append(parts, split(after, -len(after)-1, "/")...)
	}
	target := ix.followScript(".", parts, false)
	target.Steps = slices.DeleteFunc(target.Steps, func(s Step) bool { return s.Start < ref.Start })
	return target
}
