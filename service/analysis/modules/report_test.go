package modules

import (
	"testing"

	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

func TestSurvivalTallyClaimsOnlyWhatWasTested(t *testing.T) {
	null := result.Null()
	for want, test := range map[string]result.SurvivalTest{
		"Of 1 test of modules against survival, none reached q ≤ 0.05.":                                                  {QValue: 0.3, PRandom: 0.01},
		"Of 1 test of modules against survival, 1 reached q ≤ 0.05.":                                                     {QValue: 0.01, PRandom: null},
		"Of 1 test of modules against survival, 1 reached q ≤ 0.05, and none of those did better than random gene sets.": {QValue: 0.01, PRandom: 0.4},
		"Without permutations, there is no correction for the 1 test of modules against survival.":                       {QValue: null, PRandom: null},
	} {
		expect.Equal(t, "the tally", survivalTally([]result.SurvivalTest{test}), want)
	}
}
