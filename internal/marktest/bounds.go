package marktest

import (
	"reflect"
	"testing"
)

// CheckBounds fails if any value that can be reached from the results has a Start and an End
// that are not a range of the text. It follows exported fields, embedded ones and slices.
func CheckBounds(t *testing.T, text string, results ...any) {
	t.Helper()
	seen := map[any]bool{} // since nodes point to their parents
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer:
			if !seen[v.Interface()] {
				seen[v.Interface()] = true
				walk(v.Elem())
			}
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Struct:
			start, end, ok := boundsOf(v)
			if ok && (start < 0 || start > end || end > len(text)) {
				t.Fatalf("a %s runs from %d to %d in %q", v.Type(), start, end, text)
			}
			for field, value := range v.Fields() {
				if field.IsExported() {
					walk(value)
				}
			}
		}
	}
	for _, result := range results {
		walk(reflect.ValueOf(result))
	}
}

func boundsOf(v reflect.Value) (start, end int, ok bool) {
	first := v.FieldByName("Start")
	last := v.FieldByName("End")
	if first.Kind() == reflect.Struct && last.Kind() == reflect.Struct { // the positions of a finding
		first = first.FieldByName("Offset")
		last = last.FieldByName("Offset")
	}
	if !first.CanInt() || !last.CanInt() {
		return 0, 0, false
	}
	return int(first.Int()), int(last.Int()), true
}
