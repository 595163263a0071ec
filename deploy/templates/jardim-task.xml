<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>Written by `jardim agendar`, and removed by `jardim agendar --remover`.
quando: {{.When}}
    </Description>
  </RegistrationInfo>
  <Triggers>
  {{- range .Triggers}}
    <CalendarTrigger>
      <StartBoundary>{{$.Today}}T{{.Time}}</StartBoundary>
    {{- if and .Weekdays .Weekly}}
      <ScheduleByWeek>
        <DaysOfWeek>{{range .Weekdays}}<{{.}}/>{{end}}</DaysOfWeek>
        <WeeksInterval>1</WeeksInterval>
      </ScheduleByWeek>
    {{- else if .Weekdays}}
      <ScheduleByMonthDayOfWeek>
        <Weeks><Week>1</Week><Week>2</Week><Week>3</Week><Week>4</Week><Week>Last</Week></Weeks>
        <DaysOfWeek>{{range .Weekdays}}<{{.}}/>{{end}}</DaysOfWeek>
        <Months>{{range .Months}}<{{.}}/>{{end}}</Months>
      </ScheduleByMonthDayOfWeek>
    {{- else}}
      <ScheduleByMonth>
        <DaysOfMonth>{{range .Days}}<Day>{{.}}</Day>{{end}}</DaysOfMonth>
        <Months>{{range .Months}}<{{.}}/>{{end}}</Months>
      </ScheduleByMonth>
    {{- end}}
    </CalendarTrigger>
  {{- end}}
  </Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions>
    <Exec>
      <Command>{{xml .Program}}</Command>
      <Arguments>{{xml .Arguments}}</Arguments>
    </Exec>
  </Actions>
</Task>
