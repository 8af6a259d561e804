package functions

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"k8s.io/utils/lru"

	"github.com/phaseline/phaseline/internal/engine/values"
)

// maxAlphabetProgram bounds a pattern that is tried on all of Unicode.
const maxAlphabetProgram = 100

// alphabets caches the slow scans of Unicode.
var alphabets = lru.New(16)

// randomString takes COUNT [PATTERN | LOWEST HIGHEST].
func randomString(env *Env, length int, choice ...any) (string, error) {
	if length < 1 {
		return "", errors.New("the count has to be at least 1")
	}
	alphabet, err := alphabetOf(choice)
	if err != nil {
		return "", err
	}
	if len(alphabet) == 0 {
		return "", errNoChoice
	}
	if err := Fits(length, utf8.RuneLen(alphabet[len(alphabet)-1])); err != nil {
		return "", err
	}
	isAllowed := func(r rune) bool {
		_, found := slices.BinarySearch(alphabet, r)
		return found
	}
	plain := slices.DeleteFunc([]rune(letters+digits), func(r rune) bool { return !isAllowed(r) })
	// With fewer, two calls could get the same stand-in.
	if len(plain) < 2 {
		plain = alphabet
	}
	return env.generate(values.Generator{
		Name: "string", Make: textOf(alphabet, length), Sample: textOf(plain, length),
		Fits: func(value string) bool {
			return utf8.RuneCountInString(value) == length && strings.TrimFunc(value, isAllowed) == ""
		},
	})
}

// alphabetOf returns the characters in order.
func alphabetOf(choice []any) ([]rune, error) {
	switch {
	case len(choice) == 0, len(choice) == 1 && Text(choice[0]) == "":
		return slices.Sorted(slices.Values([]rune(letters + digits + "_.-"))), nil
	case len(choice) == 1:
		return matchingRunes(Text(choice[0]))
	case len(choice) == 2:
		return runesBetween(choice[0], choice[1])
	}
	return nil, errors.New("it takes COUNT, and then a pattern or the lowest and the highest character")
}

func matchingRunes(pattern string) ([]rune, error) {
	if programSize(pattern) > maxAlphabetProgram {
		return nil, overLimit("the pattern is over the limit of %d instructions; it is for one character",
			maxAlphabetProgram)
	}
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	return printableRunes("matching "+pattern, func(r rune) bool { return re.MatchString(string(r)) }), nil
}

func runesBetween(lowest, highest any) ([]rune, error) {
	isCharacter := func(bound any) bool {
		s, isText := bound.(string)
		return isText && utf8.RuneCountInString(s) == 1
	}
	bounds, err := tryMap([]any{lowest, highest}, func(bound any) (int64, error) {
		if isCharacter(lowest) && isCharacter(highest) {
			return int64([]rune(Text(bound))[0]), nil
		}
		return strconv.ParseInt(Text(bound), 0, 64)
	})
	if err != nil {
		return nil, errors.New("the bounds are neither two characters nor two code points")
	}
	isWithin := func(r rune) bool { return bounds[0] <= int64(r) && int64(r) <= bounds[1] }
	return printableRunes(fmt.Sprint("between ", bounds), isWithin), nil
}

func printableRunes(key string, isWanted func(rune) bool) []rune {
	cached, _ := alphabets.Get(key)
	alphabet, isCached := cached.([]rune)
	if isCached {
		return alphabet
	}
	for r := range rune(unicode.MaxRune + 1) {
		if unicode.IsGraphic(r) && isWanted(r) {
			alphabet = append(alphabet, r)
		}
	}
	alphabets.Add(key, alphabet)
	return alphabet
}
