// Command image makes an image of a built phaseline, and saves or pushes it. Start it with make image or make push.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

type options struct {
	program, version, image string
	// tarball is the file to write. Without one, the image is pushed.
	tarball  string
	keychain authn.Keychain
}

func main() {
	log.SetFlags(0)
	o := options{keychain: authn.DefaultKeychain}
	flag.StringVar(&o.program, "program", "", "the built phaseline")
	flag.StringVar(&o.version, "version", "dev", "its version")
	flag.StringVar(&o.image, "image", "phaseline:dev", "name and tag of the image")
	flag.StringVar(&o.tarball, "tarball", "", "file to write, instead of pushing")
	flag.Parse()
	if err := o.run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func (o options) run(ctx context.Context, out io.Writer) error {
	tag, err := o.tag()
	if err != nil {
		return err
	}
	image, err := operatorImage(o.program, o.version)
	if err != nil {
		return err
	}
	if o.tarball != "" {
		if err := tarball.WriteToFile(o.tarball, tag, image); err != nil {
			return err
		}
		fmt.Fprintf(out, "Wrote %s to %s\n", tag, o.tarball)
		return nil
	}
	digest, err := image.Digest()
	if err != nil {
		return err
	}
	if err := remote.Write(tag, image, remote.WithContext(ctx), remote.WithAuthFromKeychain(o.keychain)); err != nil {
		return fmt.Errorf("push %s: %w", tag, err)
	}
	fmt.Fprintf(out, "Pushed %s@%s\n", tag, digest)
	return nil
}

// tag fills in no default for a push, so that a forgotten IMAGE publishes nothing.
func (o options) tag() (name.Tag, error) {
	strictness, form := name.StrictValidation, "REGISTRY/NAME:TAG"
	if o.tarball != "" {
		strictness, form = name.WeakValidation, "NAME:TAG"
	}
	tag, err := name.NewTag(o.image, strictness)
	if err != nil {
		return tag, fmt.Errorf("IMAGE is %q, and has to be %s: %w", o.image, form, err)
	}
	return tag, nil
}
