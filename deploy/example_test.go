package deploy_test

import (
	"fmt"
	"time"

	"jardim/deploy"
)

// Plan shows what Install would write, and changes nothing.
func ExampleCrontab_Plan() {
	when, err := deploy.ParseWhen(deploy.DefaultWhen)
	if err != nil {
		fmt.Println(err)
		return
	}
	job := deploy.Job{When: when, Argv: []string{"/opt/jardim", "run"}, Environment: []string{"TZ=UTC"}}
	line, err := deploy.Crontab{}.Plan(job)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Print(line)
	// Output:
	// 30 7 * * 1 /usr/bin/env TZ=UTC /opt/jardim run >> agendado.log 2>&1 # jardim agendar
}

func ExampleParseWhen() {
	when, err := deploy.ParseWhen("0 8 * * 5,7")
	if err != nil {
		fmt.Println(err)
		return
	}
	newYear := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	fmt.Println(when)
	fmt.Println(when.Next(newYear).Format("Mon 2006-01-02 15:04"))
	fmt.Println(when.LongestGap(newYear))
	// Output:
	// 0 8 * * 5,0
	// Fri 2026-01-02 08:00
	// 120h0m0s
}
