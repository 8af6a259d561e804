package functions

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io"
	"math/big"

	"github.com/google/uuid"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
	signs   = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
)

var chance = table{
	"random.AlphaNum": randomText(letters + digits),
	"random.Alpha":    randomText(letters),
	"random.ASCII":    randomText(letters + digits + signs),
	"random.Number": func(env *Env, bounds ...int64) (int64, error) {
		switch len(bounds) {
		case 0:
			return between(env, 0, 100)
		case 1:
			return between(env, 0, bounds[0])
		case 2:
			return between(env, bounds[0], bounds[1])
		}
		return 0, errors.New("it takes [MIN] MAX")
	},
	"random.Item": func(env *Env, items []any) (any, error) {
		at, err := between(env, 0, int64(len(items))-1)
		if err != nil {
			return nil, err
		}
		return items[at], nil
	},
	"randNumeric": randomText(digits),
	"randInt":     func(env *Env, low, end int64) (int64, error) { return between(env, low, end-1) },
	"randBytes": func(env *Env, length int) (string, error) {
		if err := fits(length, 2); err != nil {
			return "", err
		}
		chosen := make([]byte, length)
		_, err := io.ReadFull(env.Rand, chosen)
		return base64.StdEncoding.EncodeToString(chosen), err
	},
	"uuid.V4": func(env *Env) (string, error) {
		id, err := uuid.NewRandomFromReader(env.Rand)
		return id.String(), err
	},
}

func between(env *Env, low, high int64) (int64, error) {
	if high < low {
		return 0, errors.New("there is nothing to choose from")
	}
	n, err := rand.Int(env.Rand, big.NewInt(high-low+1))
	if err != nil {
		return 0, err
	}
	return low + n.Int64(), nil
}

func randomText(alphabet string) func(*Env, int) (string, error) {
	return func(env *Env, length int) (string, error) {
		if err := fits(length, 1); err != nil {
			return "", err
		}
		chosen := make([]byte, length)
		for i := range chosen {
			at, err := between(env, 0, int64(len(alphabet))-1)
			if err != nil {
				return "", err
			}
			chosen[i] = alphabet[at]
		}
		return string(chosen), nil
	}
}
