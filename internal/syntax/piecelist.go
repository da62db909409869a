package syntax

import (
	"encoding/binary"
	"slices"
	"sort"
)

const (
	// mostLoose is how many pieces a list keeps as they are. Only generated code has more.
	mostLoose = 1 << 16
	// piecesPerBlock is how many are packed, and unpacked, together.
	piecesPerBlock = 256
)

// A pieceList holds the pieces of a file in order. A bundle may have millions, which would
// take four times the memory of its text, so all but the latest are packed to about three bytes.
type pieceList struct {
	blocks []pieceBlock
	loose  []piece // those after the blocks; never empty once a piece has been added

	// unpacked has an even and an odd block, so that a walk to and fro over a border is quick.
	unpacked [2]unpackedBlock
}

// A pieceBlock has three varints for each piece: the gap before it, its size, and the index of its sort.
type pieceBlock struct {
	data  []byte
	sorts []piece // with no start or end
	end   int32   // of its last piece
}

type unpackedBlock struct {
	index  int
	pieces []piece
}

func (l *pieceList) count() int { return len(l.blocks)*piecesPerBlock + len(l.loose) }

// last returns the latest piece, which may be changed.
func (l *pieceList) last() *piece { return &l.loose[len(l.loose)-1] }

func (l *pieceList) at(i int) piece {
	packed := len(l.blocks) * piecesPerBlock
	if i >= packed {
		return l.loose[i-packed]
	}
	return l.unpack(i / piecesPerBlock)[i%piecesPerBlock]
}

// after returns the index of the first piece that ends after an offset.
func (l *pieceList) after(offset int) int {
	if len(l.loose) == 0 || int(l.last().end) <= offset {
		return l.count()
	}
	block := sort.Search(len(l.blocks), func(i int) bool { return int(l.blocks[i].end) > offset })
	pieces := l.loose
	if block < len(l.blocks) {
		pieces = l.unpack(block)
	}
	return block*piecesPerBlock + sort.Search(len(pieces), func(i int) bool { return int(pieces[i].end) > offset })
}

// add appends a piece of a text of the given size.
func (l *pieceList) add(p piece, textSize int) {
	switch count := len(l.loose); {
	case count == mostLoose:
		for pieces := range slices.Chunk(l.loose, piecesPerBlock) {
			l.blocks = append(l.blocks, packBlock(pieces))
		}
		l.loose = l.loose[:0]
	case count == cap(l.loose):
		// The pieces to come are likely as dense as those so far. The small
		// steps of append would leave four times the final size as garbage.
		const leastStep, greatestFactor = 32, 64
		likely := min(count*(textSize-int(p.start))/(int(p.start)+1), greatestFactor*count)
		room := min(count+count/8+likely+leastStep, mostLoose)
		l.loose = append(make([]piece, 0, room), l.loose...)
	}
	l.loose = append(l.loose, p)
}

func packBlock(pieces []piece) pieceBlock {
	var block pieceBlock
	var buffer [3 * binary.MaxVarintLen32 * piecesPerBlock]byte
	data := buffer[:0]
	for _, p := range pieces {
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

// unpack returns the pieces of a block, which are good until the next call.
func (l *pieceList) unpack(index int) []piece {
	kept := &l.unpacked[index%len(l.unpacked)]
	if kept.pieces != nil && kept.index == index {
		return kept.pieces
	}
	*kept = unpackedBlock{index: index, pieces: kept.pieces[:0]}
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
		kept.pieces = append(kept.pieces, p)
	}
	return kept.pieces
}
