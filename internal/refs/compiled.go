package refs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// declaredIn returns the folder of each manifest of some name, by what the first group of an expression finds in it.
func (ix *Index) declaredIn(manifest, expression string) map[string]string {
	field := regexp.MustCompile(expression)
	found := map[string]string{}
	for _, file := range ix.named(manifest, "") {
		for _, match := range field.FindAllSubmatch(ix.text(file), -1) {
			found[string(match[1])] = path.Dir(file)
		}
	}
	return found
}

// goModules holds the folder of each module of the tree, by its path.
type goModules map[string]string

func (ix *Index) goModules() goModules {
	return rules.Derive(&ix.memo, func() goModules { return ix.declaredIn("go.mod", `(?m)^\s*module\s+"?([^\s"]+)`) })
}

func (ix *Index) resolveGo(ref Reference) Target {
	target := ix.inGoModule(ref)
	if target.Leads != Nowhere {
		return target
	}
	if len(ix.goModules()) > 0 {
		return Target{Leads: Outside}
	}
	// With no go.mod, any end of the path may be a folder of the tree.
	for start := range ref.parts {
		target := ix.follow(".", ref.parts[start:], "")
		if start > 0 && target.Leads == Tree {
			target.Leads = Unknown
			return target
		}
	}
	return Target{Leads: Outside}
}

// inGoModule resolves a path that starts with that of one of the tree's modules.
func (ix *Index) inGoModule(ref Reference) Target {
	for end := len(ref.parts); end > 0; end-- {
		folder, ok := ix.goModules()[join(ref.parts[:end])]
		if !ok {
			continue
		}
		rest := ref.parts[end:]
		target := ix.follow(folder, rest, "")
		if target.Leads == Nowhere && ref.Form == Import {
			// A module that lies elsewhere may have a path below that of this one.
			return target
		}
		if target.Leads == Nowhere {
			target.Steps = ix.guess(Reference{parts: rest}).Steps
			target.Leads = Likely
		}
		// The path of a nested module ends in its folder, so that "go get" can find it.
		for i := end - 1; i > 0 && path.Base(folder) == ref.parts[i].text; i-- {
			target.Steps = append(target.Steps, Step{Range: ref.parts[i].Range, Entries: []string{folder}})
			folder = path.Dir(folder)
		}
		return target
	}
	return Target{}
}

// InModuleAddress reports whether an offset lies in the part of a path that names one of the tree's Go modules.
func (ix *Index) InModuleAddress(ref Reference, offset int) bool {
	for end := len(ref.parts); end > 1 && offset < ref.parts[end-1].End; end-- {
		if _, ok := ix.goModules()[join(ref.parts[:end])]; ok {
			return true
		}
	}
	return false
}

// crates holds the folder of each crate of the tree, by the name that code has for it.
type crates map[string]string

func (ix *Index) crates() crates {
	return rules.Derive(&ix.memo, func() crates {
		found := crates{}
		const name = `(?m)^\[(?:package|lib)\]\s*\n(?:[^\[\n].*\n|\n)*?name\s*=\s*"([^"]+)"`
		for crate, folder := range ix.declaredIn("Cargo.toml", name) {
			found[strings.ReplaceAll(crate, "-", "_")] = folder
		}
		return found
	})
}

// requiredCrates holds the names of the crates that those of the tree depend on.
type requiredCrates map[string]bool

func (ix *Index) isForeignCrate(name string) bool {
	required := rules.Derive(&ix.memo, func() requiredCrates {
		found := requiredCrates{"std": true, "core": true, "alloc": true, "proc_macro": true}
		for _, manifest := range ix.named("Cargo.toml", "") {
			inList := false
			for line := range strings.Lines(strings.ReplaceAll(string(ix.text(manifest)), "-", "_")) {
				line = strings.TrimSpace(line)
				if strings.HasPrefix(line, "[") {
					inList = strings.HasSuffix(line, "dependencies]")
					_, line, _ = strings.Cut(line, "dependencies.")
				} else if !inList {
					continue
				}
				found[line[:len(line)-len(strings.TrimLeftFunc(line, lexicon.IsNameRune))]] = true
			}
		}
		return found
	})
	_, isOwn := ix.crates()[name]
	return name != "" && required[name] && !isOwn
}

// moduleFolder returns the folder that holds the modules which a Rust file declares.
func moduleFolder(file string) string {
	isRoot := lexicon.Among(path.Base(file), "mod.rs lib.rs main.rs build.rs") ||
		lexicon.Among(path.Base(path.Dir(file)), "bin tests examples benches")
	if isRoot {
		return path.Dir(file)
	}
	return withoutExtension(file)
}

// resolveRust resolves a "use" to the file of the innermost module that has one.
func (ix *Index) resolveRust(from string, ref Reference) Target {
	// A path in braces starts before the reference does, so its first parts get offsets that are not theirs.
	parts := split(ref.Path, ref.End-len(ref.Path), ": ")
	if len(parts) == 0 {
		return Target{}
	}
	folder := moduleFolder(from)
	first := parts[0].text
	crate, isOwn := ix.crates()[first]
	switch {
	case first == "crate":
		folder = ix.crateRoot(from)
		parts = parts[1:]
	case ix.follow(folder, parts[:1], ".rs").Leads == Tree:
	case isOwn:
		folder = path.Join(crate, "src")
		parts = parts[1:]
	case ix.isForeignCrate(first):
		return Target{Leads: Outside}
	}
	for len(parts) > 0 && lexicon.Among(parts[0].text, "self super") {
		if parts[0].text == "super" {
			folder = path.Dir(folder)
		}
		parts = parts[1:]
	}
	for end := len(parts); end > 0; end-- {
		target := ix.follow(folder, parts[:end], ".rs")
		if target.Leads == Tree {
			target.Steps = slices.DeleteFunc(target.Steps, func(s Step) bool { return s.Start < ref.Start })
			return target
		}
	}
	return Target{Leads: Likely}
}

func (ix *Index) crateRoot(from string) string {
	for folder := range upFrom(path.Dir(from)) {
		if ix.IsFile(path.Join(folder, "lib.rs")) || ix.IsFile(path.Join(folder, "main.rs")) {
			return folder
		}
	}
	return path.Dir(from)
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

// dartPackages holds the folder of each package of the tree, by its name.
type dartPackages map[string]string

func (ix *Index) dartPackages() dartPackages {
	return rules.Derive(&ix.memo, func() dartPackages { return ix.declaredIn("pubspec.yaml", `(?m)^name:\s*["']?(\w+)`) })
}

func (ix *Index) resolveDart(from string, ref Reference) Target {
	if !IsRemote(ref.Path) {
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

// namespaces holds the packages and namespaces that the tree's files declare, with slashes between their parts.
type namespaces map[string]bool

// isOwnNamespace reports whether a path, or all but its end, is declared in the tree. It is
// for the languages in which folders need not be named as namespaces are.
func (ix *Index) isOwnNamespace(parts []part) bool {
	declared := rules.Derive(&ix.memo, func() namespaces {
		line := regexp.MustCompile(`(?m)^(?:<\?php\s+)?(?:package|namespace)\s+([\pL\d_.\\]+)`)
		found := namespaces{}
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

func (ix *Index) resolveRustModule(from string, name []part) Target {
	folder := moduleFolder(from)
	// A file that Cargo.toml makes the root of a crate has its modules beside it.
	for _, base := range []string{folder, path.Dir(from)} {
		target := ix.follow(base, name, ".rs")
		if target.Leads == Tree {
			return target
		}
	}
	// The line may stand inside another module's braces.
	below := slices.DeleteFunc(slices.Clone(ix.basesOf(name, ".rs")), func(base string) bool {
		return !strings.HasPrefix(base, folder+"/")
	})
	return ix.followAll(below, name, ".rs")
}
