package syntax

import (
	"encoding/binary"
	"slices"
	"sort"
)

const (
	// mostLoose is how many lexemes a list keeps as they are. Only generated code has more.
	mostLoose = 1 << 16
	// lexemesPerBlock is how many are packed, and unpacked, together.
	lexemesPerBlock = 256
)

// A lexemeList holds the lexemes of a file in order. A bundle may have millions, which would
// take four times the memory of its text, so all but the latest are packed to about three bytes.
type lexemeList struct {
	blocks []lexemeBlock
	loose  []lexeme // those after the blocks; never empty once a lexeme has been added

	// unpacked has an even and an odd block, so that a walk to and fro over a border is quick.
	unpacked [2]unpackedBlock
}

// A lexemeBlock has three varints for each lexeme: the gap before it, its size, and the index of its sort.
type lexemeBlock struct {
	data  []byte
	sorts []lexeme // with no start or end
	end   int32    // of its last lexeme
}

type unpackedBlock struct {
	index   int
	lexemes []lexeme
}

func (l *lexemeList) count() int { return len(l.blocks)*lexemesPerBlock + len(l.loose) }

// last returns the latest lexeme, which may be changed.
func (l *lexemeList) last() *lexeme { return &l.loose[len(l.loose)-1] }

func (l *lexemeList) at(i int) lexeme {
	packed := len(l.blocks) * lexemesPerBlock
	if i >= packed {
		return l.loose[i-packed]
	}
	return l.unpack(i / lexemesPerBlock)[i%lexemesPerBlock]
}

// after returns the index of the first lexeme that ends after an offset.
func (l *lexemeList) after(offset int) int {
	if len(l.loose) == 0 || int(l.last().end) <= offset {
		return l.count()
	}
	block := sort.Search(len(l.blocks), func(i int) bool { return int(l.blocks[i].end) > offset })
	lexemes := l.loose
	if block < len(l.blocks) {
		lexemes = l.unpack(block)
	}
	return block*lexemesPerBlock + sort.Search(len(lexemes), func(i int) bool { return int(lexemes[i].end) > offset })
}

// add appends a lexeme of a text of the given size.
func (l *lexemeList) add(p lexeme, textSize int) {
	switch count := len(l.loose); {
	case count == mostLoose:
		for lexemes := range slices.Chunk(l.loose, lexemesPerBlock) {
			l.blocks = append(l.blocks, packBlock(lexemes))
		}
		l.loose = l.loose[:0]
	case count == cap(l.loose):
		// The lexemes to come are likely as dense as those so far. The small
		// steps of append would leave four times the final size as garbage.
		const leastStep, greatestFactor = 32, 64
		likely := min(count*(textSize-int(p.start))/(int(p.start)+1), greatestFactor*count)
		room := min(count+count/8+likely+leastStep, mostLoose)
		l.loose = append(make([]lexeme, 0, room), l.loose...)
	}
	l.loose = append(l.loose, p)
}

func packBlock(lexemes []lexeme) lexemeBlock {
	var block lexemeBlock
	var buffer [3 * binary.MaxVarintLen32 * lexemesPerBlock]byte
	data := buffer[:0]
	for _, p := range lexemes {
		data = binary.AppendUvarint(data, uint64(uint32(p.start-block.end)))
		data = binary.AppendUvarint(data, uint64(uint32(p.end-p.start)))
		block.end = p.end
		p.start = 0
		p.end = 0
		index := slices.Index(block.sorts, p)
		if index < 0 {
			index = len(block.sorts)
			block.sorts = append(block.sorts, p)
		}
		data = binary.AppendUvarint(data, uint64(index))
	}
	block.data = append(block.data, data...)
	return block
}

// unpack returns the lexemes of a block, which are good until the next call.
func (l *lexemeList) unpack(index int) []lexeme {
	kept := &l.unpacked[index%len(l.unpacked)]
	if kept.lexemes != nil && kept.index == index {
		return kept.lexemes
	}
	*kept = unpackedBlock{index: index, lexemes: kept.lexemes[:0]}
	data := l.blocks[index].data
	next := func() int32 {
		value, size := binary.Uvarint(data)
		data = data[size:]
		return int32(value)
	}
	for end := int32(0); len(data) > 0; {
		start := end + next()
		end = start + next()
		p := l.blocks[index].sorts[next()]
		p.start = start
		p.end = end
		kept.lexemes = append(kept.lexemes, p)
	}
	return kept.lexemes
}
