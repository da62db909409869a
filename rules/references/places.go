package references

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
)

// This file says, by its path, what a file is for.

const (
	// A guide has one of these words in its name.
	guideWords = "readme contributing contribute development developing developers developer hacking install" +
		" installation building testing releasing maintaining maintainers architecture"
	// Coding agents are given the files with these names, and those in these folders.
	agentFiles = "agents.md agent.md claude.md gemini.md qwen.md warp.md conventions.md skill.md" +
		" claude.local.md agents.override.md copilot-instructions.md .cursorrules .windsurfrules .clinerules"
	agentTools = ".claude .cursor .agents .agent .codex .gemini .windsurf .roo .kiro .continue .opencode .github" +
		" .amazonq .augment .junie .kilocode .trae"
	agentFolders = "rules commands agents skills contexts instructions prompts steering"

	// These hold what is not the project's own, or is wrong on purpose.
	foreignFolders = "third_party thirdparty third-party 3rdparty vendored _vendor external extern deps" +
		" testdata test_data test-data fixtures fixture __fixtures__ snapshots __snapshots__ golden corpus" +
		" template templates dist"
	// A record of the past has one of these words in its name, or in that of a folder.
	recordWords = "changelog changelogs changes changeset changesets history news releases whatsnew" +
		" adr adrs decision decisions rfc rfcs proposal proposals plan plans planning" +
		" archive archived archives old legacy" +
		" deprecated versioned blog posts journal worklog log logs handoff handoffs retro retrospective" +
		" postmortem postmortems report reports audit audits research done completed tickets issues backlog" +
		" initiatives milestones phases sessions notes"
)

func foldersOf(file string) []string {
	return strings.Split(strings.ToLower(path.Dir(file)), "/")
}

func isForeign(file string) bool {
	return refs.IsVendored(file) || lexicon.AnyAmong(foldersOf(file), foreignFolders)
}

// isDocument reports whether a file is written in markup for people to read.
func isDocument(file string) bool {
	language := syntax.ByPath(file)
	return language == syntax.Markdown || language == syntax.RST || language == syntax.AsciiDoc
}

// isSample reports whether a document only shows a format, so that its links are made up.
func isSample(file string) bool {
	return lexicon.AnyAmong(lexicon.Words(file), "sample samples") && !isGuide(file)
}

// isPlainDocument reports whether a file is text without markup, such as README.txt, INSTALL or NEWS.
func isPlainDocument(file string) bool {
	name := path.Base(file)
	isWellKnown := name == "ChangeLog" ||
		(name == strings.ToUpper(name) && lexicon.Among(strings.ToLower(name), guideWords+" "+recordWords))
	return isWellKnown || syntax.ByPath(file) == syntax.PlainText
}

// isRecord reports whether a document tells how things were, or were meant to become.
func isRecord(file string) bool {
	for name := range strings.SplitSeq(strings.ToLower(file), "/") {
		// Tools keep their tickets and plans in hidden folders.
		isTools := strings.HasPrefix(name, ".") && !lexicon.Among(name, agentTools+" "+agentFiles)
		words := lexicon.Words(name)
		if isTools || lexicon.AnyAmong(words, recordWords) || slices.ContainsFunc(words, isYear) || isVersion(name) {
			return true
		}
	}
	return false
}

func isYear(word string) bool {
	const year, date = len("2024"), len("20240131")
	return (len(word) == year || len(word) == date) && strings.HasPrefix(word, "20") && isDigits(word)
}

func isDigits(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })
}

// isVersion reports whether a name starts as "v1.2" or "1.2" does.
func isVersion(name string) bool {
	major, rest, _ := strings.Cut(strings.TrimPrefix(name, "v"), ".")
	return isDigits(major) && (unicode.IsDigit(lexicon.FirstRune(rest)) || rest == "x")
}

func isForAgents(file string) bool {
	if lexicon.Among(strings.ToLower(path.Base(file)), agentFiles) {
		return true
	}
	folders := foldersOf(file)
	if lexicon.AnyAmong(folders, ".clinerules .junie") {
		return isDocument(file)
	}
	for i, folder := range folders[:len(folders)-1] {
		if lexicon.Among(folder, agentTools) && lexicon.Among(folders[i+1], agentFolders) {
			return isDocument(file)
		}
	}
	return false
}

// isGuide reports whether a document says how to work with the project as it is now.
func isGuide(file string) bool {
	if isForAgents(file) {
		return !isRecord(folderOf(file))
	}
	isText := isDocument(file) || isPlainDocument(file)
	return isText && lexicon.AnyAmong(lexicon.Words(path.Base(file)), guideWords) && !isRecord(file)
}

// isConfig reports whether a file is one that a tool reads, and whose paths are the project's own.
func isConfig(file string) bool {
	const names = "package.json pyproject.toml cargo.toml codecov.yml codecov.yaml .codecov.yml .gitlab-ci.yml" +
		" .pre-commit-config.yaml .golangci.yml .golangci.yaml .goreleaser.yml .goreleaser.yaml" +
		" .readthedocs.yml .readthedocs.yaml ruff.toml .ruff.toml tox.ini setup.cfg pytest.ini tsconfig.json" +
		" makefile justfile taskfile.yml dockerfile docker-compose.yml docker-compose.yaml compose.yml compose.yaml" +
		" codeowners .travis.yml azure-pipelines.yml bitbucket-pipelines.yml jenkinsfile"
	isForCI := lexicon.StartsWith(file, ".github/", ".circleci/") && syntax.ByPath(file) == syntax.YAML
	return isForCI || lexicon.Among(strings.ToLower(path.Base(file)), names)
}
