package terms

import (
	"reflect"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

func TestUsesThatDifferInAnyFieldAreNotShared(t *testing.T) {
	for field := range reflect.TypeFor[rules.Rename]().Fields() {
		var plain, changed rules.Rename
		value := reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index)
		switch value.Kind() {
		case reflect.String:
			value.SetString("a")
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		default:
			value.SetUint(1)
		}
		if isSameUse(&plain, &changed) {
			t.Errorf("isSameUse does not compare %s", field.Name)
		}
	}
}
