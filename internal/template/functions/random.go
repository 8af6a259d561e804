package functions

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/sprig/v3"

	"github.com/phaseline/phaseline/internal/engine/values"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
	signs   = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
)

var errNoChoice = errors.New("there is nothing to choose from")

// random has every function that generates a value. The generators' names are stored, and must not change.
var random = table{
	"random.AlphaNum": randomText("alphanumeric", letters+digits, letters+digits),
	"random.Alpha":    randomText("letters", letters, letters),
	"random.ASCII":    randomText("ascii", letters+digits+signs, letters),
	"randNumeric":     randomText("digits", digits, digits),
	"random.Number": func(env *Env, bounds ...int64) (int64, error) {
		low, high, err := rangeOf(bounds, 100)
		if err != nil {
			return 0, err
		}
		return randomNumber(env, low, high)
	},
	"randInt":     func(env *Env, low, end int64) (int64, error) { return randomNumber(env, low, end-1) },
	"random.Item": randomItem,
	"randBytes":   randomBytes,
	"uuid.V4":     randomUUID,
	"uuid.V1":     timedUUID,
	"shuffle":     shuffle,
	"encryptAES":  encryptAES,

	"random.String":           randomString,
	"random.Float":            randomFloat,
	"crypto.Bcrypt":           hashPassword,
	"crypto.EncryptAES":       encryptCBC,
	"crypto.RSAEncrypt":       encryptRSA,
	"crypto.RSAGenerateKey":   generateRSA,
	"crypto.ECDSAGenerateKey": generateECDSA,
}

// IsRandom reports whether a function generates a value.
func IsRandom(name string) bool { return random[name] != nil || random[aliases[name]] != nil }

func (env *Env) generate(generator values.Generator) (string, error) {
	if env.Generate != nil {
		return env.Generate(generator)
	}
	return generator.Make(env.Rand)
}

// generateAs parses the generated text.
func generateAs[T any](env *Env, parse func(string) (T, error), generator values.Generator) (none T, _ error) {
	text, err := env.generate(generator)
	if err != nil {
		return none, err
	}
	return parse(text)
}

func between(source io.Reader, low, high int64) (int64, error) {
	if high < low {
		return 0, errNoChoice
	}
	n, err := rand.Int(source, big.NewInt(high-low+1))
	if err != nil {
		return 0, err
	}
	return low + n.Int64(), nil
}

func randomNumber(env *Env, low, high int64) (int64, error) {
	parse := func(text string) (int64, error) { return strconv.ParseInt(text, 10, 64) }
	return generateAs(env, parse, values.Generator{
		Name: "number",
		Make: func(source io.Reader) (string, error) {
			n, err := between(source, low, high)
			return strconv.FormatInt(n, 10), err
		},
		Fits: func(value string) bool {
			n, err := parse(value)
			return err == nil && low <= n && n <= high
		},
	})
}

// rangeOf reads [[MIN] MAX].
func rangeOf[T any](bounds []T, usualMax T) (low, high T, err error) {
	switch len(bounds) {
	case 0, 1:
		return low, firstOr(bounds, usualMax), nil
	case 2:
		return bounds[0], bounds[1], nil
	}
	return low, high, errors.New("it takes [MIN] MAX")
}

func randomFloat(env *Env, bounds ...float64) (float64, error) {
	low, high, err := rangeOf(bounds, 1)
	if err != nil {
		return 0, err
	}
	low, high = min(low, high), max(low, high)
	if math.IsNaN(high-low) || math.IsInf(high-low, 0) {
		return 0, errors.New("the range is not finite")
	}
	parse := func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }
	return generateAs(env, parse, values.Generator{
		Name: "float",
		Make: func(source io.Reader) (string, error) {
			const steps = 1 << 53
			n, err := between(source, 0, steps-1)
			return Text(min(low+float64(n)/steps*(high-low), high)), err
		},
		Fits: func(value string) bool {
			f, err := parse(value)
			return err == nil && low <= f && f <= high
		},
	})
}

// randomItem keeps the item and not its position, so that the list can be edited.
func randomItem(env *Env, items []any) (any, error) {
	texts := mapList(items, Text)
	itemOf := func(text string) (any, error) { return items[slices.Index(texts, text)], nil }
	return generateAs(env, itemOf, values.Generator{
		Name: "item",
		Make: func(source io.Reader) (string, error) {
			at, err := between(source, 0, int64(len(items))-1)
			if err != nil {
				return "", err
			}
			return texts[at], nil
		},
		Fits: func(value string) bool { return slices.Contains(texts, value) },
	})
}

// randomText takes the alphabet, and the part of it that needs no escaping.
func randomText(name, alphabet, plain string) func(*Env, int) (string, error) {
	return func(env *Env, length int) (string, error) {
		if err := Fits(length, 1); err != nil {
			return "", err
		}
		return env.generate(values.Generator{
			Name: name, Make: textOf(alphabet, length), Sample: textOf(plain, length),
			Fits: func(value string) bool { return len(value) == length && strings.Trim(value, alphabet) == "" },
		})
	}
}

func textOf[A string | []rune](characters A, length int) func(io.Reader) (string, error) {
	alphabet := []rune(characters)
	return func(source io.Reader) (string, error) {
		chosen := make([]rune, length)
		for i := range chosen {
			at, err := between(source, 0, int64(len(alphabet))-1)
			if err != nil {
				return "", err
			}
			chosen[i] = alphabet[at]
		}
		return string(chosen), nil
	}
}

func randomBytes(env *Env, length int) (string, error) {
	if err := Fits(length, 2); err != nil {
		return "", err
	}
	generate := func(source io.Reader) (string, error) {
		chosen := make([]byte, length)
		_, err := io.ReadFull(source, chosen)
		return base64.StdEncoding.EncodeToString(chosen), err
	}
	hasLength := func(value string) bool {
		decoded, err := base64.StdEncoding.DecodeString(value)
		return err == nil && len(decoded) == length
	}
	return env.generate(values.Generator{Name: "bytes", Make: generate, Sample: generate, Fits: hasLength})
}

func shuffle(env *Env, text string) (string, error) {
	generate := func(source io.Reader) (string, error) {
		characters := strings.Split(text, "")
		for i := range slices.Backward(characters) {
			other, err := between(source, 0, int64(i))
			if err != nil {
				return "", err
			}
			characters[i], characters[other] = characters[other], characters[i]
		}
		return strings.Join(characters, ""), nil
	}
	sorted := func(text string) []string { return slices.Sorted(strings.SplitSeq(text, "")) }
	return env.generate(values.Generator{
		Name: "shuffle", Make: generate,
		Fits: func(value string) bool { return len(value) == len(text) && slices.Equal(sorted(value), sorted(text)) },
	})
}

// encryptAES is sprig's, which starts from a random vector of its own.
func encryptAES(env *Env, key, text string) (string, error) {
	original := sprig.TxtFuncMap()
	encrypt := func(io.Reader) (string, error) {
		encrypted, err := invoke(env, original["encryptAES"], []any{key, text})
		return Text(encrypted), err
	}
	isEncryption := func(value string) bool {
		decrypted, err := invoke(env, original["decryptAES"], []any{key, value})
		return err == nil && decrypted == text
	}
	return env.generate(values.Generator{Name: "aes", Make: encrypt, Sample: encrypt, Fits: isEncryption})
}
