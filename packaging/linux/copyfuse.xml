<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-copyfuse">
    <comment>Copyfuse session</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="copyfuse"/>
    <glob pattern="*.copyfuse"/>
    <!-- An SQLite file with our application_id. Plain SQLite has priority 50. -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="CpFz"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
