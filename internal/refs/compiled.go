package refs

import (
	"path"
	"regexp"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// declaredIn returns the folder of each manifest of some name, by what the first group of an expression finds in it.
func (ix *Index) declaredIn(manifest, expression string) map[string]string {
	asked := question{method: "declaredIn", about: manifest, detail: expression}
	return remember(ix, asked, func() map[string]string {
		field := regexp.MustCompile(expression)
		found := map[string]string{}
		for _, file := range ix.named(manifest, "") {
			for _, match := range field.FindAllSubmatch(ix.text(file), -1) {
				found[string(match[1])] = path.Dir(file)
			}
		}
		return found
	})
}

// resolveSearched resolves an import that is looked for beside its file and then in
// folders that only the build knows, as C's and Ruby's are.
func (ix *Index) resolveSearched(from string, ref Reference, endings string) Target {
	target := ix.follow(path.Dir(from), ref.parts, endings)
	if target.Leads != Nowhere && target.Path != from {
		return target
	}
	target = ix.search(ref.parts, endings)
	if target.found() && target.Path != from {
		return target
	}
	if strings.HasPrefix(ref.Path, ".") {
		return ix.guess(ref)
	}
	// A header may be made from a file of the tree, as a.h is from a.h.in and a.pb.h from a.proto.
	last := len(ref.parts) - 1
	if last >= 0 && endings == "" {
		source := ref.parts[last]
		source.text = stemOf(source.text)
		target := ix.search([]part{source}, ".h.in .hpp.in .proto .y .l .ui")
		if target.found() {
			return target
		}
	}
	return Target{Leads: Outside}
}

// dartPackages returns the folder of each package of the tree, by its name.
func (ix *Index) dartPackages() map[string]string {
	return ix.declaredIn("pubspec.yaml", `(?m)^name:\s*["']?(\w+)`)
}

func (ix *Index) resolveDart(from string, ref Reference) Target {
	if !IsRemote(ref.Path) || len(ref.parts) == 0 {
		return ix.resolveLink(from, ref)
	}
	folder, ok := ix.dartPackages()[strings.TrimPrefix(ref.parts[0].text, "package:")]
	if !ok {
		return Target{Leads: Outside}
	}
	target := ix.follow(path.Join(folder, "lib"), ref.parts[1:], "")
	if target.Leads == Nowhere {
		return ix.guess(Reference{parts: ref.parts[1:]})
	}
	return target
}

// resolveQualified resolves the import of a class or a namespace by its full name, as in Java or PHP.
func (ix *Index) resolveQualified(ref Reference) Target {
	const endings = ".java .kt .scala .groovy .php .cs"
	parts := ref.parts
	// The last parts may be members, and PHP's first ones stand for a folder of another name.
	for end := len(parts); end > 1; end-- {
		target := ix.search(parts[:end], endings)
		isOnlyPrefix := end < len(parts)-1 && target.Path != "" && !ix.IsFile(target.Path)
		if target.found() && !isOnlyPrefix && (end > 2 || end >= len(parts)-1) {
			return target
		}
	}
	if !ix.isOwnNamespace(parts) {
		return Target{Leads: Outside}
	}
	for start := 1; start < len(parts); start++ {
		target := ix.search(parts[start:], endings)
		if target.found() {
			return target
		}
	}
	return Target{Leads: Likely}
}

// isOwnNamespace reports whether a path, or all but its end, is declared in the tree. It is
// for the languages in which folders need not be named as namespaces are.
func (ix *Index) isOwnNamespace(parts []part) bool {
	declared := remember(ix, question{method: "isOwnNamespace"}, func() map[string]bool {
		line := regexp.MustCompile(`(?m)^(?:<\?php\s+)?(?:package|namespace)\s+([\pL\d_.\\]+)`)
		found := map[string]bool{} // with slashes between their parts
		for _, file := range ix.files {
			if !lexicon.EndsWith(file, ".kt", ".cs", ".php", ".scala", ".groovy") || IsVendored(file) {
				continue
			}
			match := line.FindSubmatch(ix.text(file))
			if match != nil {
				found[join(split(string(match[1]), 0, `.\`))] = true
			}
		}
		return found
	})
	for end := len(parts); end >= max(1, len(parts)-2); end-- {
		if declared[join(parts[:end])] {
			return true
		}
	}
	return false
}

// resolveDeclaration returns the file or folders that a package, module or class is named after.
func (ix *Index) resolveDeclaration(file *rules.File, ref Reference) Target {
	language := syntax.Detect(file)
	if language == syntax.Rust {
		return ix.resolveRustModule(file.Path, ref.parts)
	}
	var target Target
	for _, p := range ref.parts {
		name := p.text
		if language == syntax.Go {
			name = strings.TrimSuffix(name, "_test")
		}
		for entry := range upFrom(file.Path) {
			isCandidate := language != syntax.Go || entry == path.Dir(file.Path)
			if isCandidate && isNamedAfter(name, withoutExtension(path.Base(entry)), language) {
				target.Leads = Tree
				target.Path = entry
				target.Steps = append(target.Steps, Step{Range: p.Range, Entries: []string{entry}})
			}
		}
	}
	if language == syntax.Go && target.Leads == Nowhere {
		for module, folder := range ix.goModules() {
			if folder == path.Dir(file.Path) && goPackageName(module) == strings.TrimSuffix(ref.Path, "_test") {
				return Target{Leads: Outside} // it is named after the address of its module
			}
		}
	}
	return target
}

// isNamedAfter reports whether a name is that of a file or folder. Ruby finds DayPass in day_pass.rb.
func isNamedAfter(name, entry string, language syntax.Language) bool {
	if language == syntax.Ruby || language == syntax.Go {
		return markdown.Key(name) == markdown.Key(entry)
	}
	return name == entry
}
