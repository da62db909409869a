package refs

import (
	"bytes"
	"path"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// manifests list a project's dependencies among much else. Each is a name or an extension.
const manifests = "pyproject.toml setup.py setup.cfg tox.ini Pipfile environment.yml Gemfile .gemspec pom.xml" +
	" build.gradle build.gradle.kts build.sbt composer.json pubspec.yaml mix.exs Package.swift" +
	" .csproj .fsproj .vbproj .props"

var (
	// listMarks open a list of dependencies in a manifest, or one entry of it.
	listMarks = []string{
		"ependenc", "require", "deps", "packages]", "gem ", "<groupId>", "<artifactId>",
		"<PackageReference", "<PackageVersion", ".package(", ".product(",
	}
	// installers are followed by the names of packages, in any file.
	installers = []string{
		"pip install ", "pip3 install ", "npm install ", "gem install ", "apt-get install ", "apt install ", "apk add ",
	}
)

// IsRequired reports whether a path in some text names a package that the project gets from elsewhere.
func (ix *Index) IsRequired(file *rules.File, ref Reference) bool {
	name := path.Base(file.Path)
	start, end := file.LineBounds(ref.Start)
	before := file.Text[max(start, ref.Start-longestPath):ref.Start]
	if lexicon.ContainsAny(before, installers...) {
		return ref.IsOneWord() && !lexicon.ContainsAny(before, "&&", ";", "`", "-e ", "-r ") && !ix.isPublished(ref.Path)
	}
	if lexicon.EndsWith(before, " uses: ") {
		return !strings.HasPrefix(ref.Path, ".") // an action of a workflow
	}
	if !lexicon.Among(name, manifests) && !lexicon.Among(path.Ext(name), manifests) {
		return false
	}
	class := syntax.At(file, ref.Start).Class
	isIdentifier := class == syntax.InCode && syntax.Detect(file).IsCode()
	// Gradle and Bundler name a dependency within the tree by its folder.
	isLocal := lexicon.ContainsAny(file.Text[start:min(end, ref.End+longestPath)], "project(", "path:")
	if class == syntax.InComment || isIdentifier || isLocal || ix.isPublished(ref.Path) {
		return false
	}
	return lexicon.ContainsAny(before, listMarks...) || isInList(file, start)
}

// isInList reports whether a line stands under the head of a list of dependencies: a line that
// is indented less, or the title of a section, such as [tool.poetry.dependencies].
func isInList(file *rules.File, lineStart int) bool {
	const farthest = 1 << 14 // it keeps many questions about one long list linear
	indent := indentOf(file.Text[lineStart:])
	for line := range linesAbove(file, lineStart, farthest) {
		if lexicon.StartsWith(line, "[") {
			return lexicon.ContainsAny(line, listMarks...)
		}
		if indentOf(line) < indent && bytes.ContainsFunc(line, lexicon.IsNameRune) {
			if lexicon.ContainsAny(line, listMarks...) {
				return true
			}
			indent = indentOf(line)
		}
	}
	return false
}

// isPublished reports whether the tree's manifests give a name to one of its own packages.
func (ix *Index) isPublished(name string) bool {
	// An installer takes a hyphen and an underscore for the same.
	normal := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }
	published := remember(ix, question{method: "isPublished"}, func() map[string]bool {
		const field = `(?m)(?:^\s*"?|(?:[tT]arget|setup)\(\s*)name"?\s*[=:]\s*["']([^"']+)`
		found := map[string]bool{}
		for _, manifest := range []string{"pyproject.toml", "setup.py", "composer.json", "Package.swift"} {
			for name := range ix.declaredIn(manifest, field) {
				found[normal(name)] = true
			}
		}
		return found
	})
	return published[normal(name)]
}
