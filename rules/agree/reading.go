package agree

import (
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/pick"
	"github.com/driftvet/driftvet/rules"
)

// A value is what a source gave, with its place. It does not keep its file, since few are ever reported.
type value struct {
	text   string
	path   string
	span   pick.Span
	inPath bool // it is a part of the path, and has no span
}

// finding reads the value's file again, to report it.
func (v value) finding(tree rules.Tree, message string) rules.Finding {
	if v.inPath {
		return rules.OnPlace(v.path, message)
	}
	file := tree.Read(v.path)
	if file == nil || v.span.End > len(file.Text) {
		return rules.OnFile(v.path, message) // It has changed on disk meanwhile.
	}
	return file.At(v.span.Start, v.span.End, message)
}

// A reading is what some files gave.
type reading struct {
	values []value
	absent []rules.Finding // for the keys that are missing
	faults []rules.Finding // for the files that do not parse
}

func (r *reading) add(more reading) {
	r.values = append(r.values, more.values...)
	r.absent = append(r.absent, more.absent...)
	r.faults = append(r.faults, more.faults...)
}

// read returns the values of some of the source's files, in order.
func (s *source) read(tree rules.Tree, files []string) reading {
	var all reading
	if s.picker == nil {
		for _, name := range files {
			if !tree.Has(name) {
				continue // A change has deleted it.
			}
			for _, text := range s.valuesInPath(name) {
				all.values = append(all.values, value{text: text, path: name, inPath: true})
			}
		}
		return all
	}
	files = slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !s.picker.Reads(name) })
	byFile := make([]reading, len(files))
	tree.Stream(files, func(i int, file *rules.File) { byFile[i] = s.readFile(file) })
	for _, one := range byFile {
		all.add(one)
	}
	return all
}

func (s *source) readFile(file *rules.File) reading {
	var found reading
	picked := s.picker.Pick(file)
	if picked.Fault != nil {
		found.faults = append(found.faults, *picked.Fault)
	}
	for _, absence := range picked.Absent {
		if !s.optional {
			found.absent = append(found.absent, absence.Finding(file, ""))
		}
	}
	for _, group := range picked.Groups {
		for _, v := range group.Values {
			found.values = append(found.values, value{text: v.Compared(), path: file.Path, span: v.Span})
		}
	}
	return found
}

func (s *source) valuesInPath(file string) []string {
	if s.inPath == nil {
		name := path.Base(file)
		// The dot of a hidden file starts no extension.
		return []string{strings.TrimSuffix(name, path.Ext(name[1:]))}
	}
	var values []string
	for match := range s.inPath.All([]byte(file)) {
		group := pick.FirstGroup(match)
		if group.Start < group.End {
			values = append(values, file[group.Start:group.End])
		}
	}
	return values
}

// idleCause says why the source has no value, or returns "" if it has one.
func (s *source) idleCause(tree rules.Tree, files []string) string {
	if len(files) == 0 {
		return "no file matches " + s.String()
	}
	probe := *s
	if s.picker != nil {
		probe.picker = s.picker.First()
	}
	const filesAtOnce = 32 // The first few nearly always have a value.
	for some := range slices.Chunk(files, filesAtOnce) {
		found := probe.read(tree, some)
		if len(found.values)+len(found.faults) > 0 {
			return ""
		}
	}
	if s.picker == nil {
		return "no path of " + s.String() + " matches " + pick.Show(s.inPath.String())
	}
	return "it met no " + s.picker.Sought() + " in " + s.String()
}
