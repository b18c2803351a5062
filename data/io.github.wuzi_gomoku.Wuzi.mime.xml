<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wuzi+json">
    <comment>Wuzi game</comment>
    <sub-class-of type="application/json"/>
    <icon name="io.github.wuzi_gomoku.Wuzi"/>
    <glob pattern="*.wuzi"/>
    <magic priority="80">
      <match type="string" offset="0:16" value='"format": "wuzi"'/>
    </magic>
  </mime-type>
</mime-info>
