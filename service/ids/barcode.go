package ids

import "strings"

// A sample is an id, taken apart if it is a TCGA barcode such as TCGA-A6-3807-01A-11R.
type sample struct {
	id, folded string
	patient    string // TCGA-A6-3807; empty if the id is no barcode
	specimen   string // TCGA-A6-3807-01; empty for a bare patient
	vial       string // TCGA-A6-3807-01A; empty if the barcode stops sooner
}

const (
	patientLength  = len("TCGA-A6-3807")
	specimenLength = len("TCGA-A6-3807-01")
	vialLength     = len("TCGA-A6-3807-01A")
)

func parseSample(id string) sample {
	s := sample{id: id, folded: fold(id)}
	code := s.folded
	if len(code) < patientLength || !strings.HasPrefix(code, "TCGA-") || code[len("TCGA-A6")] != '-' {
		return s
	}
	if len(code) == patientLength {
		s.patient = code
		return s
	}
	if len(code) < specimenLength || code[patientLength] != '-' || !isDigits(code[patientLength+1:specimenLength]) {
		return s
	}
	s.patient, s.specimen = code[:patientLength], code[:specimenLength]
	if len(code) >= vialLength && code[specimenLength] != '-' {
		s.vial = code[:vialLength]
	}
	return s
}

func parseSamples(ids []string) []sample {
	samples := make([]sample, len(ids))
	for i, id := range ids {
		samples[i] = parseSample(id)
	}
	return samples
}

// tissue is TCGA's sample type code, or empty if the id has none.
func (s sample) tissue() string {
	if s.specimen == "" {
		return ""
	}
	return s.specimen[patientLength+1:]
}

func (s sample) isNormal() bool { return strings.HasPrefix(s.tissue(), "1") }

// isPrimary holds for solid (01) and blood-derived (03, 09) primary tumours, and for a bare patient.
func (s sample) isPrimary() bool {
	tissue := s.tissue()
	return s.patient != "" && (tissue == "" || tissue == "01" || tissue == "03" || tissue == "09")
}

// The keys under which samples match. An empty key matches nothing.
func exactKey(s sample) string    { return s.id }
func foldedKey(s sample) string   { return s.folded }
func vialKey(s sample) string     { return s.vial }
func specimenKey(s sample) string { return s.specimen }

func primaryKey(s sample) string {
	if s.isPrimary() {
		return s.patient
	}
	return ""
}
