package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// In returns the references that a file's language spells out, in order.
func In(file *rules.File) []Reference {
	found := slices.Clone(parsed(file))
	start := 0
	for line := range bytes.Lines(file.Text) {
		found = append(found, inLine(file, Range{Start: start, End: start + len(line)})...)
		start += len(line)
	}
	slices.SortStableFunc(found, byStart)
	return found
}

// At returns the reference of [In] whose path, or one of whose names, holds an offset.
func At(file *rules.File, offset int) (Reference, bool) {
	// A pattern is tried on a part of a long line, so that many questions about it stay linear.
	const reach = 500
	start, end := file.LineBounds(offset)
	near := inLine(file, Range{Start: max(start, offset-reach), End: min(end, offset+reach)})
	for _, ref := range near {
		if ref.Holds(offset) || ref.Fragment.Holds(offset) {
			return ref, true
		}
	}
	all := parsed(file)
	next, _ := slices.BinarySearchFunc(all, Reference{Range: Range{Start: offset + 1}}, byStart)
	// The names of an import stand before its path in some languages, and after it in others.
	for _, ref := range all[max(0, next-1):min(len(all), next+1)] {
		isTaken := slices.ContainsFunc(ref.Names, func(name Name) bool { return name.Holds(offset) })
		if isTaken || ref.Holds(offset) || ref.Fragment.Holds(offset) {
			return ref, true
		}
	}
	return Reference{}, false
}

func byStart(a, b Reference) int { return a.Start - b.Start }

// parsedReferences are those that one line does not show.
type parsedReferences []Reference

func parsed(file *rules.File) []Reference {
	return rules.Derive(&file.Memo, func() parsedReferences {
		switch syntax.Detect(file).Code() {
		case syntax.Markdown:
			found := append(markdownLinks(file), mdxImports(file)...)
			slices.SortStableFunc(found, byStart)
			return found
		case syntax.RST:
			return toctreeEntries(file)
		case syntax.Python, syntax.Go, syntax.JavaScript, syntax.Rust, syntax.Java, syntax.Kotlin, syntax.CSharp:
			return imports(file)
		default:
			return nil
		}
	})
}

func imports(file *rules.File) []Reference {
	var found []Reference
	for imported := range syntax.Imports(file) {
		if imported.Module != nil && imported.Path != "" {
			found = append(found, importOf(file, imported))
		}
	}
	return found
}

func importOf(file *rules.File, imported syntax.Import) Reference {
	language := syntax.Detect(file).Code()
	start, end := imported.Module.ContentSpan()
	separators := ".: \t"
	if language == syntax.Go || language == syntax.JavaScript {
		separators = "/"
		// A bundler takes options after the path, as in "./a.svg?raw".
		written, _, _ := bytes.Cut(file.Text[start:end], []byte("?"))
		end = start + len(written)
	}
	ref := newReference(file, Import, Range{Start: start, End: end}, separators)
	for _, name := range imported.Names {
		taken := Name{Range: Range{Start: name.Name.Start, End: name.Name.End}, Text: string(name.Name.Text())}
		taken.Local = taken.Text
		if name.Alias != nil {
			taken.Local = string(name.Alias.Text())
		}
		ref.Names = append(ref.Names, taken)
	}
	if imported.Alias != nil {
		ref.Qualifier = string(imported.Alias.Text())
		ref.Aliased = true
	}
	switch {
	case len(ref.parts) == 0, language == syntax.JavaScript:
	case language == syntax.Go && !ref.Aliased:
		ref.Qualifier = goPackageName(ref.Path)
	case language == syntax.Python && !ref.Aliased && len(ref.Names) == 0:
		ref.Qualifier = ref.parts[0].text
	case language != syntax.Go && language != syntax.Python:
		ref.Path = imported.Path // in Rust it starts before the braces around it
		ref.takeLastPart()
	}
	return ref
}

// takeLastPart is for a path that ends in the name that it imports, as "java.util.List" does.
func (ref *Reference) takeLastPart() {
	last := ref.parts[len(ref.parts)-1]
	taken := Name{Range: last.Range, Text: last.text, Local: last.text}
	if ref.Aliased {
		taken.Local = ref.Qualifier
	}
	ref.Names = append(ref.Names, taken)
}

// goPackageName returns the name that a package has by convention, as "yaml" is for gopkg.in/yaml.v3.
func goPackageName(importPath string) string {
	folder, name := path.Split(importPath)
	if len(name) > 1 && strings.TrimRight(name, "0123456789") == "v" {
		name = path.Base(folder)
	}
	name = strings.TrimSuffix(strings.TrimPrefix(stemOf(name), "go-"), "-go")
	return strings.ReplaceAll(name, "-", "")
}

// A pattern finds references that stand on one line. Its first group that matches is the path.
// A group named "as" is the qualifier, and one named "names" lists what is taken.
type pattern struct {
	languages  []syntax.Language
	form       Form
	separators string
	cues       string // a line holds one of these words, or is not tried
	expression string
}

var patterns = sync.OnceValue(func() map[syntax.Language][]compiledPattern {
	const quoted = `["']([^"'\n]+)["']`
	pages := []syntax.Language{syntax.HTML, syntax.Vue, syntax.Svelte, syntax.Astro}
	styles := []syntax.Language{syntax.CSS, syntax.SCSS}
	only := func(languages ...syntax.Language) []syntax.Language { return languages }
	table := []pattern{
		{only(syntax.C), Import, "/", "include import", `^\s*#\s*(?:include|import)\s*[<"]([^<>"]+)[>"]`},
		{only(syntax.Ruby), Import, "/", "require load", `\b(?:require|require_relative|load|autoload\b[^,]*,)[ (]+` + quoted},
		{only(syntax.Ruby), Declaration, ":", "class module", `^\s*(?:class|module)\s+([\pL\d_:]+)`},
		{
			only(syntax.Dart), Import, "/", "import export part",
			`^\s*(?:import|export|part|part of)\s+` + quoted + `(?:\s+as\s+(?P<as>\w+))?(?:\s+show\s+(?P<names>[\w, ]+))?`,
		},
		{only(syntax.PHP), Import, `\`, "use", `^use\s+(?:function |const )?([\w\\]+)(?:\s+as\s+(?P<as>\w+)|\{(?P<names>[^}]*))?`},
		{
			only(syntax.Scala, syntax.Groovy), Import, ".", "import",
			`^\s*import\s+(?:static )?([a-z]\w*(?:\.[\pL\d]\w*)+)(?:\s+as\s+(?P<as>\w+)|\.\{(?P<names>[^}]*))?`,
		},
		{only(syntax.Swift), Import, ".", "import", `^\s*(?:@\w+\s+)?import\s+(\w+)\s*$`},
		{only(syntax.Lua), Import, "./", "require", `\brequire[ (]*` + quoted},
		{only(syntax.Go), Declaration, ".", "package", `^package\s+([\pL\d_]+)`},
		{
			only(syntax.Java, syntax.Kotlin, syntax.PHP), Declaration, `.\`, "package namespace",
			`^\s*(?:<\?php\s+)?(?:package|namespace)\s+([\pL\d_.\\]+)`,
		},
		{
			only(syntax.Java, syntax.PHP), Declaration, ".", "class interface enum record trait",
			`\b(?:class|interface|enum|record|trait)\s+([\pL\d_$]+)`,
		},
		{only(syntax.Rust), Declaration, ".", "mod", `\bmod\s+(?:r#)?([\pL\d_]+)\s*[;{]`},
		{slices.Concat(pages, styles), Link, "/", "url(", `\burl\(\s*(?:` + quoted + `|([^"'()\s]+)\s*\))`},
		{styles, Import, "/", "@import @use @forward", `@(?:import|use|forward)\s+` + quoted},
		{pages, Link, "/", "src href poster", `(?:^|\s)(?:src|href|poster)\s*=\s*["']([^"'{}<>\n]+)["']`},
		{only(syntax.RST), Include, "/", "::", `\b(?:include|literalinclude|image|figure)::\s+(\S+)`},
		{only(syntax.RST), Include, "/", ":doc: :download:", ":(?:doc|download):`(?:[^`<]*<([^`>]+)>|([^`<]+))`"},
		{only(syntax.RST), Link, "/", ">`_", "<([^<>`\\s]*[^<>`\\s_])>`_"},
		{only(syntax.AsciiDoc), Include, "/", "include: image: xref:", `\b(?:include|image|xref)::?([^\[\s]+)\[`},
		{only(syntax.AsciiDoc), Link, "/", "link: <<", `\blink:([^\[\s]+)\[|<<([^<>,\s]*#[^<>,\s]*)`},
	}
	byLanguage := map[syntax.Language][]compiledPattern{}
	for _, p := range table {
		expression := lexicon.LazyRegexp(p.expression)
		compiled := compiledPattern{pattern: p, marks: strings.Fields(p.cues), regexp: expression}
		for _, language := range p.languages {
			byLanguage[language] = append(byLanguage[language], compiled)
		}
	}
	return byLanguage
})

type compiledPattern struct {
	pattern
	marks  []string // the cues
	regexp func() *regexp.Regexp
}

func inLine(file *rules.File, line Range) []Reference {
	text := file.Text[line.Start:line.End]
	var found []Reference
	for _, p := range patterns()[syntax.Detect(file)] {
		if !lexicon.ContainsAny(text, p.marks...) {
			continue
		}
		for _, match := range p.regexp().FindAllSubmatchIndex(text, -1) {
			ref := p.referenceOf(file, line.Start, match)
			if p.form != Declaration || syntax.At(file, ref.Start).Class == syntax.InCode {
				found = append(found, ref)
			}
		}
	}
	return found
}

// referenceOf returns the reference for a match in the line that starts at an offset.
func (p compiledPattern) referenceOf(file *rules.File, offset int, match []int) Reference {
	var ref Reference
	for group, name := range p.regexp().SubexpNames() {
		if group == 0 || match[2*group] < 0 {
			continue
		}
		at := Range{Start: offset + match[2*group], End: offset + match[2*group+1]}
		text := file.Text[at.Start:at.End]
		switch {
		case name == "as":
			ref.Qualifier = string(text)
			ref.Aliased = true
		case name == "names":
			for start, end := range lexicon.Names(text) {
				taken := string(text[start:end])
				within := Range{Start: at.Start + start, End: at.Start + end}
				ref.Names = append(ref.Names, Name{Range: within, Text: taken, Local: taken})
			}
		case p.form == Link || p.form == Include:
			ref = newLink(file, p.form, at)
		default:
			ref = newReference(file, p.form, at, p.separators)
		}
	}
	endsInName := slices.Contains([]syntax.Language{syntax.PHP, syntax.Scala, syntax.Groovy}, syntax.Detect(file))
	if endsInName && p.form == Import && len(ref.Names) == 0 && len(ref.parts) > 0 {
		ref.takeLastPart()
	}
	return ref
}
