package refs

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/tree"
)

const pythonEndings = ".py .pyi .pyx .pxd"

// pythonLibrary lists the standard modules whose names projects often give to files of their own.
const pythonLibrary = "abc array ast asyncio base64 calendar cmd code collections concurrent copy csv dataclasses" +
	" datetime decimal email enum functools glob hashlib html http inspect io json keyword locale logging" +
	" math numbers operator os parser pathlib pickle platform profile queue random re resource sched secrets" +
	" select shutil signal site socket ssl statistics string struct subprocess sys tempfile test threading" +
	" time token tokenize trace types typing unittest urllib uuid warnings xml"

func (ix *Index) resolvePython(from string, ref Reference) Target {
	folder := path.Dir(from)
	dots := len(ref.Path) - len(strings.TrimLeft(ref.Path, "."))
	var target Target
	if dots > 0 {
		target = ix.follow(path.Join(folder, strings.Repeat("../", dots-1)), ref.parts, pythonEndings)
	} else {
		target = ix.resolveAbsolutePython(from, ref.parts)
	}
	if !target.found() {
		return target
	}
	// What is taken from a package may be a file in it.
	packages := []string{target.Path}
	if len(ref.parts) > 0 {
		packages = target.EntriesAt(ref.parts[len(ref.parts)-1].Start)
	}
	for _, name := range ref.Names {
		module := []part{{Range: name.Range, text: name.Text}}
		target.Steps = append(target.Steps, ix.followAll(packages, module, pythonEndings).Steps...)
	}
	return target
}

// resolveAbsolutePython looks for a module in each folder that may be on Python's path.
func (ix *Index) resolveAbsolutePython(from string, parts []part) Target {
	if len(parts) == 0 {
		return Target{}
	}
	var near, far []string
	besideInPackage := false
	for _, base := range ix.basesOf(parts[:1], pythonEndings) {
		top := path.Join(base, parts[0].text)
		isModule := len(ix.withEndings(top, pythonEndings)) > 0 && top+".py" != from
		isNamespace := len(parts) > 1 && ix.follow(base, parts[:2], pythonEndings).Leads == Tree
		isAbove := tree.Within(from, base)
		switch {
		case !isModule && !isNamespace && !ix.isPythonPackage(top) && (!isAbove || !ix.holdsPython(top)):
		case base != "." && ix.isPythonPackage(base):
			besideInPackage = besideInPackage || (isModule && base == path.Dir(from))
		case isAbove:
			near = append(near, base)
		default:
			far = append(far, base)
		}
	}
	isStandard := lexicon.Among(parts[0].text, pythonLibrary)
	bases := near
	if len(near) == 0 && !isStandard {
		bases = far
	}
	// The end of the path may be made when the package is built.
	for end := len(parts); end > 0; end-- {
		target := ix.followAll(bases, parts[:end], pythonEndings)
		if !target.found() {
			continue
		}
		isPackage := len(near) > 0 || ix.isPythonPackage(path.Join(bases[0], parts[0].text))
		if !isPackage && ix.pythonRequires(from, parts[0].text) {
			return Target{Leads: Unknown}
		}
		if len(near) == 1 && end == len(parts) {
			target.Leads = Tree
		}
		return target
	}
	if besideInPackage && !isStandard && !ix.pythonRequires(from, parts[0].text) {
		return ix.followAll([]string{path.Dir(from)}, parts, pythonEndings)
	}
	return Target{Leads: Outside}
}

func (ix *Index) isPythonPackage(folder string) bool {
	return len(ix.withEndings(folder+"/__init__", pythonEndings)) > 0
}

func (ix *Index) holdsPython(folder string) bool {
	return slices.ContainsFunc(ix.Under(folder), func(file string) bool {
		return path.Dir(file) == folder && path.Ext(file) == ".py"
	})
}

// pythonRequires reports whether a list of requirements above a file names a module's distribution.
func (ix *Index) pythonRequires(from, module string) bool {
	for folder := range upFrom(path.Dir(from)) {
		for list := range strings.FieldsSeq("requirements.txt pyproject.toml setup.py setup.cfg Pipfile") {
			for line := range bytes.Lines(ix.text(path.Join(folder, list))) {
				entry := strings.ReplaceAll(strings.TrimLeft(string(line), " \t\"'"), "-", "_")
				rest, ok := strings.CutPrefix(strings.ToLower(entry), strings.ToLower(module))
				if ok && lexicon.StartsWith(strings.TrimSpace(rest)+"\n", "\n", "==", ">", "<", "~", "[") {
					return true
				}
			}
		}
	}
	return false
}
