package functions

import (
	"crypto"
	"crypto/pbkdf2"
	_ "crypto/sha1" // These register the algorithms.
	_ "crypto/sha256"
	_ "crypto/sha512"
	"encoding/hex"
	"errors"
	"strings"
)

// maxIterations bounds the work of one PBKDF2, which nothing can interrupt.
const maxIterations = 2_000_000

var algorithms = map[string]crypto.Hash{
	"SHA1": crypto.SHA1, "SHA224": crypto.SHA224, "SHA256": crypto.SHA256, "SHA384": crypto.SHA384,
	"SHA512": crypto.SHA512, "SHA512_224": crypto.SHA512_224, "SHA512_256": crypto.SHA512_256,
}

var hashes = func() table {
	functions := table{
		"crypto.PBKDF2": deriveKey,
		// IEEE 802.11i fixes the iterations and the length.
		"crypto.WPAPSK": func(network, password string) (string, error) {
			return deriveKey(password, network, 4096, 32)
		},
	}
	for name, algorithm := range algorithms {
		sum := func(s string) []byte {
			state := algorithm.New()
			state.Write([]byte(s))
			return state.Sum(nil)
		}
		functions["crypto."+name+"Bytes"] = sum
		functions["crypto."+name] = func(s string) string { return hex.EncodeToString(sum(s)) }
	}
	return functions
}()

func deriveKey(password, salt string, iterations, length int, names ...string) (string, error) {
	name, err := optional(names, "SHA1")
	if err != nil {
		return "", err
	}
	algorithm, isKnown := algorithms[strings.NewReplacer("-", "", "/", "_").Replace(name)]
	if !isKnown {
		return "", errors.New("the hash is none of SHA1, SHA224, SHA256, SHA384, SHA512, SHA512_224 and SHA512_256")
	}
	if iterations < 1 || length < 1 {
		return "", errors.New("the iterations and the length have to be at least 1")
	}
	if err := Fits(length, 2); err != nil {
		return "", err
	}
	// Each block of the key repeats the iterations and hashes the salt.
	blocks := (length + algorithm.Size() - 1) / algorithm.Size()
	if iterations > maxIterations/blocks {
		return "", overLimit("the iterations, times the blocks of the key, are over the limit of %d", maxIterations)
	}
	if err := Fits(blocks, len(salt)); err != nil {
		return "", err
	}
	key, err := pbkdf2.Key(algorithm.New, password, []byte(salt), iterations, length)
	return hex.EncodeToString(key), err
}
