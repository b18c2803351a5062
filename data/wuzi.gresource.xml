<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/wuzi_gomoku/Wuzi">
    <file>style.css</file>
    <file>high-contrast.css</file>
    <file>players.css</file>
    <file>start.css</file>
    <file>coach.css</file>
    <file>practice.css</file>
    <file>tournaments.css</file>
    <file>database.css</file>
  </gresource>
  <!-- GTK looks here by itself. A path of our own would make it read the icon theme twice. -->
  <gresource prefix="/org/gtk/libgtk/icons/scalable/actions">
    <file alias="wuzi-avatar-cat-symbolic.svg">icons/actions/wuzi-avatar-cat-symbolic.svg</file>
    <file alias="wuzi-avatar-rabbit-symbolic.svg">icons/actions/wuzi-avatar-rabbit-symbolic.svg</file>
    <file alias="wuzi-avatar-bear-symbolic.svg">icons/actions/wuzi-avatar-bear-symbolic.svg</file>
    <file alias="wuzi-avatar-fish-symbolic.svg">icons/actions/wuzi-avatar-fish-symbolic.svg</file>
    <file alias="wuzi-avatar-flower-symbolic.svg">icons/actions/wuzi-avatar-flower-symbolic.svg</file>
    <file alias="wuzi-avatar-leaf-symbolic.svg">icons/actions/wuzi-avatar-leaf-symbolic.svg</file>
    <file alias="wuzi-avatar-star-symbolic.svg">icons/actions/wuzi-avatar-star-symbolic.svg</file>
    <file alias="wuzi-avatar-moon-symbolic.svg">icons/actions/wuzi-avatar-moon-symbolic.svg</file>
    <file alias="wuzi-computer-symbolic.svg">icons/actions/wuzi-computer-symbolic.svg</file>
    <file alias="wuzi-daily-symbolic.svg">icons/actions/wuzi-daily-symbolic.svg</file>
    <file alias="wuzi-draw-symbolic.svg">icons/actions/wuzi-draw-symbolic.svg</file>
    <file alias="wuzi-filter-symbolic.svg">icons/actions/wuzi-filter-symbolic.svg</file>
    <file alias="wuzi-friend-symbolic.svg">icons/actions/wuzi-friend-symbolic.svg</file>
    <file alias="wuzi-hint-symbolic.svg">icons/actions/wuzi-hint-symbolic.svg</file>
    <file alias="wuzi-learn-symbolic.svg">icons/actions/wuzi-learn-symbolic.svg</file>
    <file alias="wuzi-mistakes-symbolic.svg">icons/actions/wuzi-mistakes-symbolic.svg</file>
    <file alias="wuzi-pace-symbolic.svg">icons/actions/wuzi-pace-symbolic.svg</file>
    <file alias="wuzi-resign-symbolic.svg">icons/actions/wuzi-resign-symbolic.svg</file>
    <file alias="wuzi-sprint-symbolic.svg">icons/actions/wuzi-sprint-symbolic.svg</file>
    <file alias="wuzi-tournament-symbolic.svg">icons/actions/wuzi-tournament-symbolic.svg</file>
    <file alias="wuzi-train-symbolic.svg">icons/actions/wuzi-train-symbolic.svg</file>
    <file alias="wuzi-two-players-symbolic.svg">icons/actions/wuzi-two-players-symbolic.svg</file>
    <file alias="wuzi-watch-symbolic.svg">icons/actions/wuzi-watch-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/gtk/libgtk/icons/scalable/apps">
    <file alias="wuzi-face-adept.svg">icons/faces/wuzi-face-adept.svg</file>
    <file alias="wuzi-face-auto.svg">icons/faces/wuzi-face-auto.svg</file>
    <file alias="wuzi-face-champion.svg">icons/faces/wuzi-face-champion.svg</file>
    <file alias="wuzi-face-engine.svg">icons/faces/wuzi-face-engine.svg</file>
    <file alias="wuzi-face-expert.svg">icons/faces/wuzi-face-expert.svg</file>
    <file alias="wuzi-face-guard.svg">icons/faces/wuzi-face-guard.svg</file>
    <file alias="wuzi-face-legend.svg">icons/faces/wuzi-face-legend.svg</file>
    <file alias="wuzi-face-master.svg">icons/faces/wuzi-face-master.svg</file>
    <file alias="wuzi-face-novice.svg">icons/faces/wuzi-face-novice.svg</file>
    <file alias="wuzi-face-sage.svg">icons/faces/wuzi-face-sage.svg</file>
    <file alias="wuzi-face-sprout.svg">icons/faces/wuzi-face-sprout.svg</file>
    <file alias="wuzi-face-striker.svg">icons/faces/wuzi-face-striker.svg</file>
    <file alias="wuzi-face-student.svg">icons/faces/wuzi-face-student.svg</file>
    <file alias="io.github.wuzi_gomoku.Wuzi.svg">icons/apps/io.github.wuzi_gomoku.Wuzi.svg</file>
  </gresource>
</gresources>
