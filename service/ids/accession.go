package ids

import "regexp"

// uniProt matches an accession at the start of an id such as P04637-2 or P04637;Q53GA5.
var uniProt = regexp.MustCompile(`^(?:(?:SP|TR)\|)?(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?:$|[-;|])`)

// IsAccession reports whether an id is Ensembl's or UniProt's, and so no gene symbol.
func IsAccession(id string) bool { return isEnsembl(Gene(id)) || uniProt.MatchString(upper(id)) }
