package references

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/zeebo/xxh3"
)

// This file has the form in which files and commits are summarized for the cache.

// pack joins fields, each after its length. Two packed texts together are a packed text too.
func pack(fields ...string) string { return string(appendPacked(nil, fields...)) }

func appendPacked(packed []byte, fields ...string) []byte {
	for _, field := range fields {
		packed = binary.LittleEndian.AppendUint32(packed, uint32(len(field)))
		packed = append(packed, field...)
	}
	return packed
}

// unpack takes the first field from a packed text. It gives "" when none is left.
func unpack(packed *string) string {
	if len(*packed) < numberSize {
		return ""
	}
	end := numberSize + int(numberAt(*packed))
	field := (*packed)[numberSize:end]
	*packed = (*packed)[end:]
	return field
}

func unpackAll(packed string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for packed != "" {
			if !yield(unpack(&packed)) {
				return
			}
		}
	}
}

const numberSize = 4

func numberAt(text string) uint32 {
	return uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
}

// A hash stands for a name. Two names that share one can hide a finding, and never make one.
type hash uint32

func hashOf(name []byte) hash { return hash(xxh3.Hash(name)) }

// packHashes returns the hashes, each once.
func packHashes(hashes []hash) string {
	slices.Sort(hashes)
	var packed []byte
	for _, h := range slices.Compact(hashes) {
		packed = binary.LittleEndian.AppendUint32(packed, uint32(h))
	}
	return string(packed)
}

// A hashSet is quick to say that it lacks a hash, as it does most of those it is asked about.
type hashSet struct {
	bits   [1 << 12]uint64
	hashes map[hash]bool
}

func newHashSet() *hashSet { return &hashSet{hashes: map[hash]bool{}} }

func (s *hashSet) add(h hash) {
	s.bits[int(h>>6)%len(s.bits)] |= 1 << (h % 64)
	s.hashes[h] = true
}

// among yields those of some packed hashes that the set has.
func (s *hashSet) among(packed string) iter.Seq[hash] {
	return func(yield func(hash) bool) {
		for ; packed != ""; packed = packed[numberSize:] {
			h := hash(numberAt(packed))
			mayHave := s.bits[int(h>>6)%len(s.bits)]&(1<<(h%64)) != 0
			if mayHave && s.hashes[h] && !yield(h) {
				return
			}
		}
	}
}

// compoundNames yields the start and end of each name of two words or more, such as
// load_prices, loadPrices and HTTPServer. One word may as well be English.
func compoundNames(text []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			joined := false
			var shapes uint32 // of the latest bytes, the newest lowest
			for ; end < len(text) && byteShapes[text[end]] != ' '; end++ {
				shapes = shapes<<8 | uint32(byteShapes[text[end]])
				joined = joined || startsWord(shapes)
			}
			if joined && byteShapes[text[start]] != '0' && !yield(start, end) {
				return
			}
		}
	}
}

// byteShapes has one byte for each byte of text: 'a', 'A', '0' or '_' if that is part of a name.
const byteShapes = "                                                0000000000      " +
	" AAAAAAAAAAAAAAAAAAAAAAAAAA    _ aaaaaaaaaaaaaaaaaaaaaaaaaa     " +
	"                                                                " +
	"                                                                "

// startsWord reports whether the shapes end just inside a word that follows another.
func startsWord(shapes uint32) bool {
	third, second, last := byte(shapes>>16), byte(shapes>>8), byte(shapes)
	switch second {
	case 'a':
		return last == 'A'
	case 'A':
		return last == 'a' && (third == 'A' || third == '0')
	case '_':
		return last != '_' && third != '_' && third != 0
	}
	return false
}

func hashesIn(text []byte) []hash {
	var hashes []hash
	for start, end := range compoundNames(text) {
		hashes = append(hashes, hashOf(text[start:end]))
	}
	return hashes
}
