package clinical_test

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/problem"
)

var forms = []ingesttest.Accepted{
	{"words", ingesttest.Clinical, "Patient ID;time;event\nP1;10,5;Dead\nP2;0;ALIVE\n", ingesttest.CleanClinical, ""},
	{"booleans, in any order", ingesttest.Clinical, "event,time,id\nTRUE,10.5,P1\nfalse,0,P2\n", ingesttest.CleanClinical, ""},
	{"R's row names", ingesttest.Clinical, "time event\nP1 10.5 1.0\nP2 0 0.0\n", ingesttest.CleanClinical, ""},
	{"R's row numbers", ingesttest.Clinical, ",mouse,time,event\n1,P1,10.5,1\n2,P2,0,0\n", ingesttest.CleanClinical, "unnamed_columns"},
	{"transposed", ingesttest.ClinicalAs(clinical.Options{TableOptions: ingest.TableOptions{Transpose: true}}), "id,P1,P2\ntime,10.5,0\nevent,1,0\n", ingesttest.CleanClinical, ""},
	{"cBioPortal", ingesttest.Clinical, "#Patient\tPFS\tPFS\tStatus\tMonths\n#1\t1\t1\t1\t1\nPATIENT_ID\tPFS_STATUS\tPFS_MONTHS\tOS_STATUS\tOS_MONTHS\nP1\t0:CENSORED\t2\t1:DECEASED\t3\n",
		"sample,OS_MONTHS,OS_STATUS,PFS_STATUS,PFS_MONTHS\nP1,3,1,0:CENSORED,2\n", ""},
	{"Xena", ingesttest.Clinical, "sample\tOS\t_PATIENT\tOS.time\nA1\t1\tA\t30\nA2\t1\tA\t30\n", "sample,OS.time,OS,_PATIENT\nA1,30,1,A\nA2,30,1,A\n", ""},
	{"OS as the time", ingesttest.Clinical, "id,OS,status\nP1,30,1\n", "sample,OS,status\nP1,30,1\n", ""},
	{"OS as the event", ingesttest.Clinical, "id,OS,time,vital_status\nP1,1,30,Dead\n", "sample,time,vital_status,OS\nP1,30,1,1\n", ""},
	{"overall survival wins", ingesttest.Clinical, "id,time,event,os_time,os_event\nP1,5,1,9,0\n", "sample,os_time,os_event,time,event\nP1,9,0,5,1\n", ""},
	{"another endpoint", ingesttest.Clinical, "id,PFI,PFI.time\nP1,1,5\n", "sample,PFI.time,PFI\nP1,5,1\n", "other_endpoint"},
	{"a chosen time finds its own event", ingesttest.ClinicalAs(clinical.Options{TimeColumn: "pfi_time"}), "id,time,event,pfi_time,pfi_event\nP1,9,0,5,1\n",
		"sample,pfi_time [time],pfi_event [event],time,event\nP1,5,1,9,0\n", ""},
	{"GDC", ingesttest.Clinical, "case_submitter_id\tdays_to_death\tvital_status\tdays_to_last_follow_up\ttherapy\nP1\t9\tDead\t4\ta\nP1\t9\tDead\t4\tb\nP2\t'--\tAlive\t7\ta\n",
		"sample,days_to_death or days_to_last_follow_up [time in days],vital_status [event],therapy\nP1,9,1,NA\nP2,7,0,a\n", "conflicting_values merged_rows"},
	{"event_value", ingesttest.ClinicalAs(clinical.Options{EventValue: "2"}), "id,time,status\nP1,5,2\nP2,6,1\n", "sample,time [time],status [event]\nP1,5,1\nP2,6,0\n", ""},
	{"no outcome", ingesttest.Clinical, "id,time,event\nP1,-12.2,1\nP2,,1\nP3,5,NA\nP4,0,1\n", "sample,time,event\nP1,NA,NA\nP2,NA,NA\nP3,NA,NA\nP4,0,1\n", "no_outcome"},
	{"covariates", ingesttest.Clinical, "id;time;event;dose;code;stage\nP1;0,5;1;1,250;007;[Unknown]\nP2;1;0;2,000;12;II\n",
		"sample,time,event,dose,code,stage\nP1,0.5,1,1.25,007,NA\nP2,1,0,2,12,II\n", ""},
	{"text among ages", ingesttest.Labels, "id,age\nP1,50\nP2,61\nP3,>89\n", "sample,age\nP1,50\nP2,61\nP3,>89\n", "text_among_numbers"},
	{"a total", ingesttest.Clinical, ingesttest.CleanClinical + "Total,10.5,47\n", ingesttest.CleanClinical, "other_rows"},
	{"follow_up_column", ingesttest.ClinicalAs(clinical.Options{TimeColumn: "died", FollowUpColumn: "seen"}), "id,died,seen,event\nP1,5,3,1\nP2,,7,0\n",
		"sample,died or seen [time],event [event]\nP1,5,1\nP2,7,0\n", ""},
	{"later visits", ingesttest.Clinical,
		"id,days_to_death,vital_status,days_to_last_followup,patient.visit.vital_status,patient.visit.days_to_death\nP1,,alive,3,dead,9\n",
		"sample,days_to_death or days_to_last_followup [time in days],vital_status [event],patient.visit.vital_status,patient.visit.days_to_death\nP1,9,1,dead,9\n", ""},
	{"labels", ingesttest.Labels, "tumour,subtype\nT1,basal\nT2,\n", "sample,subtype\nT1,basal\nT2,NA\n", ""},
}

func TestClinicalForms(t *testing.T) { ingesttest.CheckAccepted(t, forms) }

func TestBadClinicalTables(t *testing.T) {
	ingesttest.CheckRefused(t, problem.InvalidFile, []ingesttest.Refused{
		{"1 and 2", ingesttest.Clinical, "id,time,status\nP1,5,1\nP2,6,2\n", `Line 3, column 3|"1", "2"|event_value=`},
		{"censored", ingesttest.Clinical, "id,time,censored\nP1,5,1\nP2,6,0\n", "Column 3|event_value="},
		{"no survival", ingesttest.Clinical, "id,subtype\nP1,basal\n", "time_column=|survival=false"},
		{"mixed endpoints", ingesttest.Clinical, "id,os_time,pfs_event\nP1,5,1\n", "event_column="},
		{"two times", ingesttest.Clinical, "id,time,time,event\nP1,5,6,1\n", "column 2|column 3"},
		{"a name too few", ingesttest.Clinical, "id,time,event\nP1,5,1,0\n", "Line 2|one cell more"},
		{"text as a time", ingesttest.Clinical, "id,time,event\nP1,soon,1\n", `Line 2, column 2 ("time")`},
		{"1,234", ingesttest.Clinical, "id;time;event\nP1;1,234;1\n", "Line 2, column 2|decimal="},
		{"an id with two outcomes", ingesttest.Clinical, "id,time,event\nP1,5,1\nP2,5,1\nP1,6,1\n", `Lines 2 and 4|"P1"`},
		{"a barcode with two outcomes", ingesttest.Clinical, "id,time,event\nTCGA-A6-3807-01,5,1\nTCGA-A6-3807-06,5,0\n", "Lines 2 and 3|TCGA-A6-3807"},
	})
	ingesttest.CheckRefused(t, problem.InvalidRequest, []ingesttest.Refused{
		{"an event_value that never occurs", ingesttest.ClinicalAs(clinical.Options{EventValue: "died"}), ingesttest.CleanClinical, `"died"|"0", "1"`},
		{"options at odds", ingesttest.ClinicalAs(clinical.Options{Survival: "false", TimeColumn: "time"}), ingesttest.CleanClinical, "survival=false"},
	})
}

func TestClinicalSummaryCountsPatients(t *testing.T) {
	file := "sample,OS_MONTHS,OS_STATUS\nTCGA-A6-3807-01,5,1\nTCGA-A6-3807-11,5,1\nTCGA-A6-3810-01,7,0\n"
	_, report, err := clinical.Read(t.Context(), ingesttest.Upload(file), clinical.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%d patients, %d events in %s", report.Summary.Patients, *report.Summary.Events, report.Summary.TimeUnit); got != "2 patients, 1 events in months" {
		t.Error(got)
	}
}

func TestClinicalRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, options := &dataset.Clinical{IDs: ingesttest.DistinctIDs(t, 1)}, clinical.Options{Survival: "false"}
		if rapid.Bool().Draw(t, "survival") {
			options.Survival, want.TimeColumn, want.EventColumn = "", "time", "event"
			if want.Tagged = rapid.Bool().Draw(t, "tagged"); want.Tagged {
				want.TimeColumn, want.EventColumn = ingesttest.AwkwardID.Draw(t, "time"), ingesttest.AwkwardID.Draw(t, "event")
				want.TimeUnit = rapid.SampledFrom([]string{"", "days", "years"}).Draw(t, "unit")
			}
			for range want.IDs {
				time := math.Abs(ingesttest.AnyValue.Draw(t, "time"))
				want.Times, want.Events = append(want.Times, time), append(want.Events, !math.IsNaN(time) && rapid.Bool().Draw(t, "event"))
			}
		}
		for _, name := range ingesttest.DistinctIDs(t, 1) {
			column := dataset.Column{Name: name, Numeric: rapid.Bool().Draw(t, "numeric")}
			for row := range want.IDs {
				value := strconv.Itoa(row) + ".25"
				if !column.Numeric {
					value = ingesttest.AwkwardID.Draw(t, "label") + "x"
				}
				if row > 0 && rapid.Bool().Draw(t, "missing") {
					value = ""
				}
				column.Values = append(column.Values, value)
			}
			want.Columns = append(want.Columns, column)
		}
		read, _, err := clinical.Read(t.Context(), ingesttest.Download(t, want, clinical.Write), options)
		if err != nil {
			t.Fatal(err)
		}
		if got := read.Unpacked(); fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) { // NaN equals itself as text
			t.Fatalf("got %#v, want %#v", got, want)
		}
	})
}

func FuzzClinical(f *testing.F) {
	ingesttest.Fuzz(f, forms, [][]any{{"id", "time", "event"}, {"P1", 5, true}}, func(o ingest.TableOptions) ingesttest.Reader {
		return ingesttest.ClinicalAs(clinical.Options{TableOptions: o})
	})
}

func TestMain(m *testing.M) { ingesttest.Main(m) }
