package references

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A survey is what the files of a tree say and use. Each list has an entry for each file.
type survey struct {
	files     []string
	mentioned []string // the packed hashes of the names in its comments, or in it if it is a guide
	used      []string // those of the names in its code and data, and of the files that its strings name
	paths     []string // the packed paths that it mentions
}

// surveyOf reads all files once for both rules. Under a change it reads only those that may matter.
func surveyOf(tree rules.Tree) *survey {
	return rules.Derive(tree.Memo(), func() *survey {
		files := slices.DeleteFunc(slices.Clone(tree.Under(".")), refs.IsVendored)
		if cues := pastOf(tree).cues; cues != nil {
			files = tree.Holding(files, cues)
		}
		s := &survey{files: files}
		for _, summary := range tree.Summaries("references/mentions", files, summarizeFile) {
			s.mentioned = append(s.mentioned, unpack(&summary))
			s.used = append(s.used, unpack(&summary))
			s.paths = append(s.paths, summary)
		}
		return s
	})
}

func summarizeFile(file *rules.File) string {
	var mentioned []hash
	used := hashesIn([]byte(file.Path))
	prose := proseOf(file)
	done := 0
	for _, at := range prose {
		used = append(used, hashesIn(file.Text[done:at.Start])...)
		mentioned = append(mentioned, hashesIn(file.Text[at.Start:at.End])...)
		done = at.End
	}
	used = append(used, hashesIn(file.Text[done:])...)
	used = append(used, dataFilesOf(file)...)
	if !describesPresent(file) {
		return pack("", packHashes(used))
	}
	var paths []string
	for mention := range pathMentions(file, prose) {
		paths = append(paths, mention.Path)
	}
	slices.Sort(paths)
	return pack(packHashes(mentioned), packHashes(used)) + pack(slices.Compact(paths)...)
}

// dataFilesOf returns the hashes of the last names of the paths that end a program's strings.
func dataFilesOf(file *rules.File) []hash {
	if !syntax.Detect(file).IsCode() {
		return nil
	}
	var names []hash
	for s := range syntax.StretchesAfter(file, 0) {
		content := file.Text[s.ContentStart:s.ContentEnd]
		name := content[bytes.LastIndexAny(content, "/ ")+1:]
		if s.Class == syntax.InString && bytes.IndexByte(name, '.') > 0 {
			names = append(names, hashOf(name))
		}
	}
	return names
}

// describesPresent reports whether a file's prose is the project's own word on how things are.
func describesPresent(file *rules.File) bool {
	if isForeign(file.Path) {
		return false
	}
	if isWholeProse(file) {
		return isGuide(file.Path) && frozen.Of(file) == ""
	}
	language := syntax.Detect(file)
	isSettings := (language == syntax.YAML || language == syntax.TOML) && !isRecord(file.Path)
	return isConfig(file.Path) || ((language.IsCode() || isSettings) && frozen.Of(file) == "")
}

func isWholeProse(file *rules.File) bool {
	isRules := path.Ext(file.Path) == path.Base(file.Path) && isForAgents(file.Path) // as .cursorrules is
	language := syntax.Detect(file)
	return isRules || language.IsProse() || (language == syntax.Unknown && isPlainDocument(file.Path))
}

// proseOf returns the parts of a file that only people read: all of a document, or its comments and docstrings.
func proseOf(file *rules.File) []refs.Range {
	if isWholeProse(file) {
		return []refs.Range{{End: len(file.Text)}}
	}
	var prose []refs.Range
	for s := range syntax.StretchesAfter(file, 0) {
		// Asking for a docstring parses the code around it, and few other strings have such long quotes.
		hasLongQuotes := s.End-s.ContentEnd >= len(`"""`)
		if s.Class == syntax.InComment || (hasLongQuotes && syntax.IsDocstring(file, s)) {
			prose = append(prose, refs.Range{Start: s.ContentStart, End: s.ContentEnd})
		}
	}
	return prose
}

// pathMentions yields what looks like a relative path with a slash, in a file's prose or anywhere in a config.
func pathMentions(file *rules.File, prose []refs.Range) iter.Seq[refs.Reference] {
	if isConfig(file.Path) {
		prose = []refs.Range{{End: len(file.Text)}}
	}
	return func(yield func(refs.Reference) bool) {
		for _, at := range prose {
			for at.Start < at.End {
				slash := bytes.IndexByte(file.Text[at.Start:at.End], '/')
				if slash < 0 {
					break
				}
				mention := refs.PathAt(file, at.Start+slash, at.Start+slash+1)
				at.Start = max(mention.End, at.Start+slash+1)
				// An agent is told to read a file with "@docs/a.md".
				if strings.HasPrefix(mention.Path, "@") && isForAgents(file.Path) {
					mention.Path = mention.Path[1:]
					mention.Start++
				}
				// The folder at the start of a pattern has to be there, as "docs/api" has for "docs/api/**".
				if folder, _, ok := strings.Cut(mention.Path, "/*"); ok {
					mention.Path = folder
					mention.End = mention.Start + len(folder)
				}
				if mention.Form == refs.Path && isPlainPath(mention.Path) && !yield(mention) {
					return
				}
			}
		}
	}
}

// isPlainPath reports whether a path has two names or more, and no variable or wildcard.
func isPlainPath(written string) bool {
	return strings.Contains(strings.Trim(written, "/"), "/") && strings.Trim(written, "./") != "" &&
		!strings.ContainsAny(written[:1], "/~@-") && !strings.ContainsAny(written, `$*%\`)
}
