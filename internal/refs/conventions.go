package refs

import (
	"path"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// The names by which tools find a file or folder, with no reference that leads to it.
const (
	conventionalFiles = "__init__ __main__ conftest index main mod lib build package package-info module-info" +
		" package-lock pom setup pyproject tsconfig jsconfig pubspec composer go Cargo Makefile Dockerfile" +
		" CMakeLists Gemfile README LICENSE Kconfig Kbuild"
	conventionalFolders = ".github workflows src internal testdata __tests__ __mocks__ __snapshots__"
	// goSuffixes decide whether a Go file is built.
	goSuffixes = "test aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris" +
		" wasip1 windows 386 amd64 arm arm64 loong64 mips mips64 ppc64 ppc64le riscv64 s390x wasm"
)

// MeansSomething reports whether tools would treat a file or folder otherwise under a new name.
func MeansSomething(entry, newName string, isFile bool) bool {
	name := path.Base(entry)
	if !isFile {
		return lexicon.Among(name, conventionalFolders)
	}
	if path.Ext(name) != path.Ext(newName) {
		return true
	}
	if path.Ext(name) == ".go" {
		return goSuffixOf(name) != goSuffixOf(newName)
	}
	return lexicon.Among(withoutExtension(name), conventionalFiles)
}

func goSuffixOf(name string) string {
	words := strings.Split(withoutExtension(name), "_")
	start := len(words)
	for start > 1 && lexicon.Among(words[start-1], goSuffixes) {
		start--
	}
	return strings.Join(words[start:], "_")
}

// Submodules returns the folders at which git has other repositories, given the file .gitmodules or nil.
func Submodules(gitmodules *rules.File) []string {
	if gitmodules == nil {
		return nil
	}
	var folders []string
	for line := range strings.Lines(string(gitmodules.Text)) {
		key, value, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "path" {
			folders = append(folders, path.Clean(strings.Trim(value, " \t\r\n\"")))
		}
	}
	return folders
}

// NamesPackage reports whether a path in some text is the name of one of the tree's packages, or
// of one that a manifest requires. Lock files and other projects know a package by that name.
func (ix *Index) NamesPackage(file *rules.File, ref Reference) bool {
	name := ref.Path
	switch path.Base(file.Path) {
	case "Cargo.toml":
		crate := strings.ReplaceAll(stemOf(name), "-", "_")
		_, isOwn := ix.crates()[crate]
		// The same word may be the folder of a member, which is a string in a list or after "path =".
		isString := lexicon.EndsWith(file.Text[:ref.Start], `"`)
		isName := !isString || lexicon.EndsWith(file.Text[:ref.Start], `name = "`, `package = "`)
		return isName && (isOwn || ix.isForeignCrate(crate))
	case "pubspec.yaml":
		_, isOwn := ix.dartPackages()[name]
		return isOwn
	case "package.json":
		_, isOwn := ix.scriptPackages()[name]
		return isOwn || ix.requiredScripts()[name]
	}
	if strings.HasPrefix(name, "@") && len(ref.parts) > 1 {
		scoped := join(ref.parts[:2])
		_, isOwn := ix.scriptPackages()[scoped]
		return ix.requiredScripts()[scoped] || (isOwn && name == scoped)
	}
	// One plain word is too often something else as well.
	return strings.Contains(name, "-") && ix.requiredScripts()[name]
}
