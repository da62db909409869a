package prefilter

import "bytes"

// This file has the searches that stop at the first place they find, and need no setting up.

// nextStep is how many bytes their vector kernels test at once.
const nextStep = 32

// A ByteSet is a set of ASCII bytes. A byte's low four bits pick an element, and its high four a bit of that.
type ByteSet [16]byte

// SetOf returns the set of the bytes of an ASCII text.
func SetOf(members string) (set ByteSet) {
	for i := range len(members) {
		set.Add(members[i])
	}
	return set
}

// Add puts an ASCII byte in the set.
func (s *ByteSet) Add(b byte) { s[b&0xf] |= 1 << (b >> 4) }

// Next returns the offset of the first byte of a text that is in the set, or else the length of the text.
func (s *ByteSet) Next(text []byte) int {
	whole := len(text) - len(text)%nextStep
	at := skipToSet(text[:whole], s)
	for at < len(text) && s[text[at]&0xf]>>(text[at]>>4)&1 == 0 {
		at++
	}
	return at
}

// Index is [bytes.Index] for a word whose letters are common in the text, where that is slow.
func Index(text []byte, word string) int {
	last := len(word) - 1
	at := 0
	for last > 0 && len(text)-at-last >= nextStep {
		starts := len(text) - at - last
		whole := starts - starts%nextStep
		skipped, ok := skipToPair(text[at:at+whole], word[0], word[last], last)
		if !ok {
			break
		}
		at += skipped
		if skipped == whole {
			break
		}
		if string(text[at:at+len(word)]) == word {
			return at
		}
		at++
	}
	distance := bytes.Index(text[at:], []byte(word))
	if distance < 0 {
		return -1
	}
	return at + distance
}
