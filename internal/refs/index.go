package refs

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// An Index resolves references in one tree. It reads a manifest, such as go.mod, only
// when some reference depends on it. It is safe for concurrent use, if its way to read is.
type Index struct {
	files []string
	read  func(path string) *rules.File

	byStem  func() map[string][]string
	answers sync.Map // by question, a function that gives the answer
}

// NewIndex returns the index of some sorted files. Read gives nil for one that cannot be read.
func NewIndex(files []string, read func(path string) *rules.File) *Index {
	ix := &Index{files: files, read: read}
	ix.byStem = sync.OnceValue(ix.listStems)
	return ix
}

// Resolve returns where a reference of a file leads.
func (ix *Index) Resolve(file *rules.File, ref Reference) Target {
	switch ref.Form {
	case Path:
		return ix.resolvePath(file.Path, ref)
	case Link, Include:
		return ix.resolveLink(file.Path, ref)
	case Declaration:
		return ix.resolveDeclaration(file, ref)
	default:
	}
	switch syntax.Detect(file).Code() {
	case syntax.Python:
		return ix.resolvePython(file.Path, ref)
	case syntax.Go:
		return ix.resolveGo(ref)
	case syntax.Rust:
		return ix.resolveRust(file.Path, ref)
	case syntax.Lua:
		return ix.resolveSearched(file.Path, ref, ".lua")
	case syntax.C, syntax.Swift:
		return ix.resolveSearched(file.Path, ref, "")
	case syntax.Ruby:
		return ix.resolveSearched(file.Path, ref, ".rb")
	case syntax.Dart:
		return ix.resolveDart(file.Path, ref)
	case syntax.Java, syntax.Kotlin, syntax.CSharp, syntax.PHP, syntax.Scala, syntax.Groovy:
		return ix.resolveQualified(ref)
	default:
		return ix.resolveScript(file.Path, ref)
	}
}

// IsVendored reports whether a path lies in a folder that holds copies of dependencies.
func IsVendored(entry string) bool {
	for name := range strings.SplitSeq(entry, "/") {
		switch name {
		case "vendor", "node_modules", ".venv", "site-packages":
			return true
		}
	}
	return false
}

// Under returns the files at any depth below a folder.
func (ix *Index) Under(folder string) []string { return tree.Under(ix.files, folder) }

// IsFile reports whether the tree has a file at a path.
func (ix *Index) IsFile(entry string) bool { return tree.Contains(ix.files, entry) }

// IsFolder reports whether the tree has files below a path.
func (ix *Index) IsFolder(entry string) bool { return len(ix.Under(entry)) > 0 }

// Has reports whether the tree has a file or a folder at a path.
func (ix *Index) Has(entry string) bool { return ix.IsFile(entry) || ix.IsFolder(entry) }

// text returns that of a file, or nil if there is none to read.
func (ix *Index) text(file string) []byte {
	if !ix.IsFile(file) {
		return nil
	}
	found := ix.read(file)
	if found != nil {
		return found.Text
	}
	return nil
}

// stemOf returns a name without any of its extensions: "a" for a.test.ts, and ".a" for .a.json.
func stemOf(name string) string {
	dot := strings.IndexByte(name[min(1, len(name)):], '.')
	if dot < 0 {
		return name
	}
	return name[:dot+1]
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// withStem returns the files and folders whose names have the stem of a name, but for those that are vendored.
func (ix *Index) withStem(name string) []string { return ix.byStem()[stemOf(name)] }

func (ix *Index) listStems() map[string][]string {
	byStem := make(map[string][]string, len(ix.files)/2)
	vendored := "\x00" // the latest such folder, with its slash
	for entry, name := range tree.Entries(ix.files) {
		switch {
		case strings.HasPrefix(entry, vendored):
		case strings.HasSuffix(name, "/") && IsVendored(name):
			vendored = entry
		default:
			stem := stemOf(strings.TrimSuffix(name, "/"))
			byStem[stem] = append(byStem[stem], strings.TrimSuffix(entry, "/"))
		}
	}
	return byStem
}

// named returns the files and folders that have a name, or that name with one of some endings.
func (ix *Index) named(name, endings string) []string {
	var found []string
	for _, entry := range ix.withStem(name) {
		ending, ok := strings.CutPrefix(path.Base(entry), name)
		if ok && (ending == "" || lexicon.Among(ending, endings)) {
			found = append(found, entry)
		}
	}
	return found
}

// upFrom yields a folder and then each one above it.
func upFrom(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && folder != "." {
			folder = path.Dir(folder)
		}
	}
}

// follow resolves parts from a folder. The last of them may lack one of some endings.
// If it leads nowhere, the target still has the steps through the folders that exist.
func (ix *Index) follow(folder string, parts []part, endings string) Target {
	var target Target
	entry := folder
	for i, p := range parts {
		entry = path.Join(entry, p.text)
		if p.text == "." || p.text == ".." {
			continue
		}
		var found []string
		if i == len(parts)-1 {
			found = ix.withEndings(entry, endings)
		}
		if ix.Has(entry) {
			found = append(found, entry)
		}
		if len(found) == 0 {
			return target
		}
		target.Steps = append(target.Steps, Step{Range: p.Range, Entries: found})
		if !ix.IsFile(entry) {
			entry = found[0]
		}
	}
	switch {
	case !ix.Has(entry): // it has climbed out of the tree
	case IsVendored(entry):
		return Target{Leads: Outside}
	default:
		target.Leads = Tree
		target.Path = entry
	}
	return target
}

func (ix *Index) withEndings(entry, endings string) []string {
	var found []string
	for ending := range strings.FieldsSeq(endings) {
		if ix.IsFile(entry + ending) {
			found = append(found, entry+ending)
		}
	}
	return found
}

// A question names a method of an index, and what it was asked about.
type question struct{ method, about, detail string }

// remember returns the answer to a question, and works it out only the first time.
func remember[T any](ix *Index, q question, compute func() T) T {
	answer, ok := ix.answers.Load(q)
	if !ok {
		answer, _ = ix.answers.LoadOrStore(q, sync.OnceValue(compute))
	}
	return answer.(func() T)()
}

// basesOf returns the folders from which parts lead somewhere.
func (ix *Index) basesOf(parts []part, endings string) []string {
	if len(parts) == 0 {
		return nil
	}
	// A header may be included by thousands of files.
	return remember(ix, question{method: "basesOf", about: join(parts), detail: endings}, func() []string {
		var found []string
		last := len(parts) - 1
		folders := path.Clean("/" + join(parts[:last]))
		for _, entry := range ix.named(parts[last].text, endings) {
			base, ok := strings.CutSuffix(path.Dir("/"+entry), strings.TrimSuffix(folders, "/"))
			if ok {
				found = append(found, path.Clean("./"+base))
			}
		}
		slices.Sort(found)
		return slices.Compact(found)
	})
}

// followAll resolves parts from each of some folders, of which it is not known which one is meant.
func (ix *Index) followAll(folders []string, parts []part, endings string) Target {
	var all Target
	for _, folder := range folders {
		target := ix.follow(folder, parts, endings)
		if target.Leads != Tree {
			continue
		}
		all.Leads = Likely
		all.Steps = append(all.Steps, target.Steps...)
		if len(folders) == 1 {
			all.Path = target.Path
		}
	}
	return all
}

// search resolves parts from whichever folders they lead somewhere.
func (ix *Index) search(parts []part, endings string) Target {
	return ix.followAll(ix.basesOf(parts, endings), parts, endings)
}

func (t Target) found() bool { return t.Leads == Tree || t.Leads == Likely }
