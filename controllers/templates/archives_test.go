package templates

import (
	"errors"
	"testing"
	"weak"
)

func TestAnArchiveIsDownloadedUntilThatSucceedsAndThenShared(t *testing.T) {
	all := archives{byID: map[string]weak.Pointer[archive]{}}
	downloads := 0
	download := func() (map[string]string, error) {
		if downloads++; downloads == 1 {
			return nil, errors.New("broken off")
		}
		return map[string]string{"a": "content"}, nil
	}
	if _, err := all.get(t.Context(), "first", download); err == nil {
		t.Fatal("the failure was dropped")
	}

	one, oneErr := all.get(t.Context(), "first", download)
	same, sameErr := all.get(t.Context(), "first", download)
	other, otherErr := all.get(t.Context(), "second", download)
	if err := errors.Join(oneErr, sameErr, otherErr); err != nil {
		t.Fatal(err)
	}
	if one != same || one == other || downloads != 3 {
		t.Errorf("%d downloads gave %p, %p and %p", downloads, one, same, other)
	}
}
