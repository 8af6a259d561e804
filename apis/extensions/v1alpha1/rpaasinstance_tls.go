package v1alpha1

// DynamicCertificates are requests to cert-manager. Those of one name, or without a name and of one issuer, fuse.
type DynamicCertificates struct {
	// CertManager is the first request.
	CertManager *CertManager `json:"certManager,omitempty"`
	// CertManagerRequests are the others.
	CertManagerRequests []CertManager `json:"certManagerRequests,omitempty"`
}

// CertManager is a request for a certificate.
type CertManager struct {
	// Name defaults to cert-manager-ISSUER.
	Name string `json:"name,omitempty"`
	// Issuer is an Issuer or a ClusterIssuer, or an external one as NAME.KIND.GROUP.
	Issuer string `json:"issuer,omitempty"`
	// DNSNames are the host names that the certificate is for.
	DNSNames []string `json:"dnsNames,omitempty"`
	// IPAddresses are the addresses that the certificate is for.
	IPAddresses []string `json:"ipAddresses,omitempty"`
	// DNSNamesDefault adds the instance's name in dns.zone.
	DNSNamesDefault bool `json:"dnsNamesDefault,omitempty"`
	// IgnoreCertificateSpec leaves out the instance's certificateSpec.
	IgnoreCertificateSpec bool `json:"ignoreCertificateSpec,omitempty"`
}

// CertificateSpec has the fields of cert-manager's Certificate that an instance may set.
type CertificateSpec struct {
	Subject    *X509Subject           `json:"subject,omitempty"`
	PrivateKey *CertificatePrivateKey `json:"privateKey,omitempty"`
	// RevisionHistoryLimit is the number of CertificateRequests that cert-manager keeps.
	RevisionHistoryLimit *int32 `json:"revisionHistoryLimit,omitempty"`
}

// X509Subject is the subject of a certificate.
type X509Subject struct {
	// Organizations are the values of its attribute O.
	Organizations []string `json:"organizations,omitempty"`
	// Countries are the values of its attribute C.
	Countries []string `json:"countries,omitempty"`
	// OrganizationalUnits are the values of its attribute OU.
	OrganizationalUnits []string `json:"organizationalUnits,omitempty"`
	// Localities are the values of its attribute L, the cities.
	Localities []string `json:"localities,omitempty"`
	// Provinces are the values of its attribute ST, the states or provinces.
	Provinces []string `json:"provinces,omitempty"`
	// StreetAddresses are the values of its attribute STREET.
	StreetAddresses []string `json:"streetAddresses,omitempty"`
	// PostalCodes are the values of its attribute postalCode.
	PostalCodes []string `json:"postalCodes,omitempty"`
	// SerialNumber is that of the subject, not of the certificate.
	SerialNumber string `json:"serialNumber,omitempty"`
}

// CertificatePrivateKey says how the key of a certificate is made.
type CertificatePrivateKey struct {
	// RotationPolicy says whether each renewal gets a new key.
	// +kubebuilder:validation:Enum=Never;Always
	RotationPolicy string `json:"rotationPolicy,omitempty"`
	// Encoding is the format in which the key is stored.
	// +kubebuilder:validation:Enum=PKCS1;PKCS8
	Encoding string `json:"encoding,omitempty"`
	// Algorithm is the type of the key.
	// +kubebuilder:validation:Enum=RSA;ECDSA;Ed25519
	Algorithm string `json:"algorithm,omitempty"`
	// Size is that of the key in bits, which Ed25519 ignores.
	Size int `json:"size,omitempty"`
}

// TLSSessionResumption lets a client resume its session with any pod.
type TLSSessionResumption struct {
	// SessionTicket, even if empty, switches tickets on.
	SessionTicket *TLSSessionTicket `json:"sessionTicket,omitempty"`
}

// TLSSessionTicket describes the keys of session tickets.
type TLSSessionTicket struct {
	// KeepLastKeys is the number of earlier keys that still open tickets.
	KeepLastKeys int32 `json:"keepLastKeys,omitempty"`
	// KeyRotationInterval is in minutes, and defaults to 60.
	KeyRotationInterval int32 `json:"keyRotationInterval,omitempty"`
	// KeyLength is 48 bytes, the default, or 80.
	KeyLength int `json:"keyLength,omitempty"`
	// Image runs the rotation, and needs bash, openssl, base64 and kubectl. It defaults to tsuru/kubectl:latest.
	Image string `json:"image,omitempty"`
}
