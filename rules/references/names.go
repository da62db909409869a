package references

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A nameLoss is a loss with the index of its commit.
type nameLoss struct {
	loss
	commit int
}

// A removal is the end of a declaration.
type removal struct {
	commit    int
	file      string // that had the declaration
	successor string // may be empty
}

func staleNames(tree rules.Tree) []rules.Finding {
	p := pastOf(tree)
	if len(p.commits) == 0 {
		return nil
	}
	s := surveyOf(tree)
	losses := p.lossesOf(s.unusedMentions())
	lost := newHashSet()
	for h := range losses {
		lost.add(h)
	}
	removals := map[string]*removal{}
	removalOf := func(name string) *removal {
		found, ok := removals[name]
		if !ok {
			found = p.removalOf(name, losses[hashOf([]byte(name))])
			removals[name] = found
		}
		return found
	}

	var findings []rules.Finding
	for i, path := range s.files {
		for suspect := range lost.among(s.mentioned[i]) {
			if !isChecked(tree, path) {
				break
			}
			name := p.spell(suspect, tree, path)
			if name == "" || removalOf(name) == nil || tree.Read(path) == nil {
				continue
			}
			gone := removalOf(name)
			file := tree.Read(path)
			// No code has the name, so each place where it stands is prose.
			for start := range syntax.Occurrences(file, name) {
				m := mention{file: file, start: start, end: start + len(name)}
				if p.stoodBefore(gone.commit, m, gone.file) && m.isWholeName() &&
					m.isOfPresent() && p.isOwnQualifier(m.qualifier(), gone) {
					findings = append(findings, file.At(m.start, m.end, p.messageFor(m, gone, s)))
				}
			}
		}
	}
	return findings
}

// spell returns the name that a hash stands for in a file. It is remembered, as most such files need no reading.
func (p *past) spell(h hash, tree rules.Tree, path string) string {
	search := func() string {
		text := textOf(tree.Read(path))
		for start, end := range compoundNames(text) {
			if hashOf(text[start:end]) == h {
				return string(text[start:end])
			}
		}
		return ""
	}
	name := p.Remember(fmt.Sprint("spelling ", h, " ", path), search)
	if name == "" { // The file may have been in the middle of a save when that was noted.
		return search()
	}
	return name
}

// isOwnQualifier reports whether a qualifier may stand for what declared a name, and not for another library.
func (p *past) isOwnQualifier(qualifier string, gone *removal) bool {
	squeezed := strings.Join(lexicon.Words(qualifier), "")
	isInPath := strings.Contains(strings.Join(lexicon.Words(gone.file), ""), squeezed)
	if isInPath || lexicon.Among(squeezed, "self this crate super") {
		return true
	}
	commit := p.commits[gone.commit]
	answer := p.Remember(fmt.Sprint("qualifier ", commit.ID, " ", qualifier, " ", gone.file), func() string {
		old := p.Read(commit.Parent, gone.file)
		isImported := func(ref refs.Reference) bool {
			return ref.Qualifier == qualifier || lexicon.HasWord([]byte(ref.Path), qualifier) ||
				slices.ContainsFunc(ref.Names, func(name refs.Name) bool { return name.Local == qualifier })
		}
		return strconv.FormatBool(hasIdentifier(old, qualifier) && !slices.ContainsFunc(refs.In(old), isImported))
	})
	return answer == "true"
}

func isChecked(tree rules.Tree, path string) bool { return tree.Covers(path) && !tree.Excluded(path) }

func (p *past) messageFor(m mention, gone *removal, s *survey) string {
	name := quote.Text(string(m.text()))
	message := fmt.Sprintf("%s was removed from %s by %s", name, gone.file, p.describe(gone.commit))
	if gone.successor != "" && (p.cues != nil || s.uses(gone.successor)) {
		return message + "; it may be " + quote.Text(gone.successor) + " now"
	}
	return message + "; name what took its place, or take this out"
}

// unusedMentions returns the names that some prose has, and no code or data.
func (s *survey) unusedMentions() *hashSet {
	names := newHashSet()
	for _, packed := range s.mentioned {
		for ; packed != ""; packed = packed[numberSize:] {
			names.add(hash(numberAt(packed)))
		}
	}
	for _, packed := range s.used {
		for h := range names.among(packed) {
			delete(names.hashes, h)
		}
	}
	unused := newHashSet()
	for h := range maps.Keys(names.hashes) {
		unused.add(h)
	}
	return unused
}

func (s *survey) uses(name string) bool {
	wanted := packHashes([]hash{hashOf([]byte(name))})
	return slices.ContainsFunc(s.used, func(packed string) bool { return strings.Contains(packed, wanted) })
}

// lossesOf returns those of each of some names, the newest first.
func (p *past) lossesOf(names *hashSet) map[hash][]nameLoss {
	losses := map[hash][]nameLoss{}
	for commit := range p.commits {
		for lost := range p.losses(commit) {
			for h := range names.among(lost.names) {
				losses[h] = append(losses[h], nameLoss{loss: lost, commit: commit})
			}
		}
	}
	return losses
}

// removalOf returns the commit that took a name's last use from the code, if that took its declaration too.
// A name that was used for longer than it was declared has probably come from a dependency.
func (p *past) removalOf(name string, losses []nameLoss) *removal {
	answer := p.Remember("name "+p.commits[losses[0].commit].ID+name, func() string {
		lastUse := len(p.commits)
		for _, lost := range losses {
			if lost.commit > lastUse {
				break
			}
			commit := p.commits[lost.commit]
			old := p.Read(commit.Parent, lost.old)
			if !hasIdentifier(old, name) {
				continue
			}
			lastUse = lost.commit
			if offset, ok := syntax.Declaration(old, name); ok && frozen.Of(old) == "" && !isOfEnvironment(old, name) {
				return pack(commit.ID, lost.old, p.successorOf(name, offset, old, lost))
			}
		}
		return ""
	})
	id := unpack(&answer)
	for _, lost := range losses {
		if p.commits[lost.commit].ID == id {
			return &removal{commit: lost.commit, file: unpack(&answer), successor: unpack(&answer)}
		}
	}
	return nil
}

// isOfEnvironment reports whether a constant has the name of the environment variable that it holds.
func isOfEnvironment(file *rules.File, name string) bool {
	if name != strings.ToUpper(name) {
		return false
	}
	for offset := range lexicon.Occurrences(file.Text, name) {
		start, _ := file.LineBounds(offset)
		before := file.Text[start:offset]
		if lexicon.EndsWith(before, `"`, "'", ".") && bytes.Contains(bytes.ToLower(before), []byte("env")) {
			return true
		}
	}
	return false
}

// successorOf returns the new name that is declared in place of an old one, if they share half of their words.
func (p *past) successorOf(name string, offset int, old *rules.File, lost nameLoss) string {
	if lost.new == "" {
		return ""
	}
	now := p.Read(p.commits[lost.commit].ID, lost.new)
	scores := map[string]int{}
	for _, edit := range udiff.Lines(string(old.Text), string(textOf(now))) {
		if offset < edit.Start || offset >= edit.End {
			continue
		}
		for start, end := range lexicon.Names([]byte(edit.New)) {
			other := edit.New[start:end]
			likeness := percentShared(name, other)
			if likeness < 50 || hasIdentifier(old, other) {
				continue
			}
			if _, ok := syntax.Declaration(now, other); ok {
				scores[other] = likeness
			}
		}
	}
	successor, _ := soleBest(scores)
	return successor
}

// percentShared returns how many of the words of the longer of two names the other has too.
func percentShared(a, b string) int {
	first := phrase.Split(a)
	second := phrase.Split(b)
	shared := 0
	for _, word := range first {
		if slices.ContainsFunc(second, func(other string) bool { return strings.EqualFold(word, other) }) {
			shared++
		}
	}
	return 100 * shared / max(len(first), len(second), 1)
}
