package machine

import (
	"strings"
	"testing"
)

func BenchmarkCheck(b *testing.B) {
	const size = 50_000
	for path, text := range map[string]string{
		"rows.md":      intro + "|From|To|Allowed|\n|-|-|-|\n" + strings.Repeat("|Idle|User|yes|\n|Agent|Idle|yes|\n", size),
		"predicate.go": modeType + "func CanMove(from, to Mode) bool {\n" + strings.Repeat("if from == ModeSyncing { return true }\n", size) + "return false }",
	} {
		b.Run(path, func(b *testing.B) {
			m := modes(b)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				check(m, path, text)
			}
		})
	}
}
