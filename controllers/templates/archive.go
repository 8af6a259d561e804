package templates

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/zeebo/blake3"

	"github.com/phaseline/phaseline/controllers/internal/egress"
)

// maxArchive bounds an artifact, packed and unpacked.
const maxArchive = 50 << 20

var (
	errArchiveTooLarge = fmt.Errorf("it is over the limit of %d MiB", maxArchive>>20)
	// digestAlgorithms are all that source-controller's --artifact-digest-algo takes.
	digestAlgorithms = map[string]func() hash.Hash{
		"sha1": sha1.New, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
		"blake3": func() hash.Hash { return blake3.New() },
	}
)

func download(ctx context.Context, web egress.Client, url, digest string) (map[string]string, error) {
	request, err := egress.NewRequest(ctx, http.MethodGet, url, "")
	if err != nil {
		return nil, err
	}
	response, err := web.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, egress.StatusError(response)
	}
	packed, err := io.ReadAll(io.LimitReader(response.Body, maxArchive+1))
	switch {
	case err != nil:
		return nil, errors.New("the reply broke off")
	case len(packed) > maxArchive:
		return nil, errArchiveTooLarge
	}
	if err := verify(packed, digest); err != nil {
		return nil, err
	}
	return unpack(packed)
}

func verify(packed []byte, digest string) error {
	if digest == "" {
		return nil
	}
	algorithm, want, _ := strings.Cut(digest, ":")
	if digestAlgorithms[algorithm] == nil {
		known := strings.Join(slices.Sorted(maps.Keys(digestAlgorithms)), ", ")
		return fmt.Errorf("its digest has the algorithm %q, which is none of %s", algorithm, known)
	}
	sum := digestAlgorithms[algorithm]()
	sum.Write(packed)
	if !strings.EqualFold(hex.EncodeToString(sum.Sum(nil)), want) {
		return errors.New("it does not have the digest of status.artifact.digest")
	}
	return nil
}

func unpack(packed []byte) (map[string]string, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	// The limit on the stream leaves room for the headers. The one on the sizes also holds for sparse files.
	entries := tar.NewReader(io.LimitReader(unzipped, 2*maxArchive))
	room := int64(maxArchive)
	files := map[string]string{}
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files, expectEnd(unzipped)
		}
		if err != nil {
			return nil, err
		}
		room -= header.Size
		if room < 0 {
			return nil, errArchiveTooLarge
		}
		if header.Typeflag == tar.TypeReg {
			content, err := io.ReadAll(entries)
			if err != nil {
				return nil, err
			}
			files[path.Clean("/" + header.Name)[1:]] = string(content)
		}
	}
}

// expectEnd reads tar's padding, so that gzip checks its sum. A truncated archive must not pass for a smaller one.
func expectEnd(unzipped io.Reader) error {
	const maxPadding = 1 << 20
	if _, err := io.CopyN(io.Discard, unzipped, maxPadding); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errArchiveTooLarge)
	}
	return nil
}
