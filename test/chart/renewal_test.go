package chart

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"regexp"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestAnAuthorityIsRenewedInTimeWithWhatItHasSigned(t *testing.T) {
	c := start(t, "renewal")
	playAll(t)
	shop := c.shop(`{tls: {enabled: true}}`)
	c.Create(shop)
	c.awaitReady(shop)
	first := c.secrets("", "-tls")

	c.Stop()
	aged := agedAuthority(t, time.Now().Add(3*time.Second))
	c.replaceStoredPair(first["-tls ca.crt"], aged)
	c.Start()

	Eventually(t, func() error {
		authority := c.secrets("-tls")["-tls ca.crt"]
		isOld := authority == first["-tls ca.crt"] || bytes.HasPrefix(aged, []byte(authority))
		return Expect(!isOld, "the authority has not been renewed")
	})
	renewed := c.secrets("", "-tls")
	Must(t, verify(renewed, "shop.example"))
	Must(t, Same(first["url"], renewed["url"]))
}

// agedAuthority returns a certificate and its key, nine tenths of whose life are over at that time.
func agedAuthority(t *testing.T, due time.Time) []byte {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(t, err)
	wanted := &x509.Certificate{
		NotBefore: due.Add(-9 * time.Hour), NotAfter: due.Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, wanted, wanted, key.Public(), key)
	Must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	Must(t, err)
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...)
}

// replaceStoredPair puts another pair in the place of the generated value that starts with that certificate.
func (c *cluster) replaceStoredPair(certificate string, pair []byte) {
	c.T.Helper()
	quote := func(text string) []byte {
		quoted, err := json.Marshal(text)
		Must(c.T, err)
		return quoted
	}
	opening := bytes.TrimSuffix(quote(certificate), []byte(`"`))
	value := regexp.MustCompile(regexp.QuoteMeta(string(opening)) + `[^"]*"`)

	var stores corev1.SecretList
	c.List(&stores, client.HasLabels{"phaseline.io/generated-values"})
	for _, store := range stores.Items {
		if stored := store.Data["values.json"]; value.Match(stored) {
			store.Data["values.json"] = value.ReplaceAllLiteral(stored, quote(string(pair)))
			Must(c.T, c.Client.Update(c.T.Context(), &store))
			return
		}
	}
	c.T.Fatal("the certificate is not stored")
}
