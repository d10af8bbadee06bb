#!/usr/bin/env bash
# Finds gene modules and patient subtypes with curl and jq, and saves the results in the current directory.
# Usage: curl.sh [DIR], where DIR holds the files of `nacre simulate DIR`.
set -euo pipefail

cohort=${1:-cohort}
url=${NACRE_URL:-http://127.0.0.1:8080}
key=${NACRE_API_KEY:?Set it to an API key. nacre serve prints the line.}

# api PATH [CURL OPTIONS] prints the answer, or fails with the reason for a refusal.
api() {
	local answer status=0
	answer=$(curl -sS --fail-with-body -H "Authorization: Bearer $key" "$url/v1/$1" "${@:2}") || status=$?
	if ((status != 0)); then
		jq -r '"Nacre refused: " + .detail' <<<"$answer" >&2
		return "$status"
	fi
	printf '%s\n' "$answer"
}
upload() { api "datasets/$1" -F "file=@$cohort/$2" | jq -r .id; }

mrna=$(upload 'matrix?name=mrna' mrna.tsv)
protein=$(upload 'matrix?name=protein' protein.tsv)
methylation=$(upload 'matrix?name=methylation' methylation.tsv)
clinical=$(upload clinical clinical.tsv)
ppi=$(upload 'interactions?type=ppi' ppi.tsv)
pathways=$(upload gene-sets pathways.gmt)

modules=$(api jobs/clam --json @- <<END | jq -r .id
{"layers": [{"dataset": "$mrna"}, {"dataset": "$protein"}], "priors": ["$ppi"], "gene_sets": ["$pathways"]}
END
)
subtypes=$(api jobs/hopes --json @- <<END | jq -r .id
{"layers": [{"dataset": "$mrna"}, {"dataset": "$protein"}, {"dataset": "$methylation"}],
 "clinical": ["$clinical"]}
END
)

# With wait, the answer comes as soon as the job has ended.
api "jobs/$modules/modules?wait=300&format=tsv" >modules.tsv
api "jobs/$modules/enrichment?format=svg" >enrichment.svg
api "jobs/$subtypes/subtypes?wait=300&format=tsv" >subtypes.tsv
api "jobs/$subtypes/survival/subtypes?format=svg" >survival.svg
api "jobs/$subtypes/report" >report.html

api "jobs/$modules" | jq -r '.summary | "\(.modules) modules among \(.genes) genes."'
api "jobs/$subtypes" | jq -r '.summary | "\(.subtypes) subtypes of sizes \(.sizes), log-rank p = \(.p_permutation) by permutation."'
echo "Wrote modules.tsv, enrichment.svg, subtypes.tsv, survival.svg and report.html."
