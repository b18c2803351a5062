<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/wuzi_gomoku/Wuzi">
    <file>style.css</file>
    <file>high-contrast.css</file>
    <file>players.css</file>
    <file>coach.css</file>
    <file>practice.css</file>
  </gresource>
  <gresource prefix="/io/github/wuzi_gomoku/Wuzi/icons/scalable/actions">
    <file alias="wuzi-avatar-cat-symbolic.svg">icons/actions/wuzi-avatar-cat-symbolic.svg</file>
    <file alias="wuzi-avatar-rabbit-symbolic.svg">icons/actions/wuzi-avatar-rabbit-symbolic.svg</file>
    <file alias="wuzi-avatar-bear-symbolic.svg">icons/actions/wuzi-avatar-bear-symbolic.svg</file>
    <file alias="wuzi-avatar-fish-symbolic.svg">icons/actions/wuzi-avatar-fish-symbolic.svg</file>
    <file alias="wuzi-avatar-flower-symbolic.svg">icons/actions/wuzi-avatar-flower-symbolic.svg</file>
    <file alias="wuzi-avatar-leaf-symbolic.svg">icons/actions/wuzi-avatar-leaf-symbolic.svg</file>
    <file alias="wuzi-avatar-star-symbolic.svg">icons/actions/wuzi-avatar-star-symbolic.svg</file>
    <file alias="wuzi-avatar-moon-symbolic.svg">icons/actions/wuzi-avatar-moon-symbolic.svg</file>
    <file alias="wuzi-computer-symbolic.svg">icons/actions/wuzi-computer-symbolic.svg</file>
    <file alias="wuzi-hint-symbolic.svg">icons/actions/wuzi-hint-symbolic.svg</file>
    <file alias="wuzi-learn-symbolic.svg">icons/actions/wuzi-learn-symbolic.svg</file>
    <file alias="wuzi-pace-symbolic.svg">icons/actions/wuzi-pace-symbolic.svg</file>
    <file alias="wuzi-resign-symbolic.svg">icons/actions/wuzi-resign-symbolic.svg</file>
    <file alias="wuzi-two-players-symbolic.svg">icons/actions/wuzi-two-players-symbolic.svg</file>
    <file alias="wuzi-watch-symbolic.svg">icons/actions/wuzi-watch-symbolic.svg</file>
  </gresource>
  <gresource prefix="/io/github/wuzi_gomoku/Wuzi/icons/scalable/apps">
    <file alias="io.github.wuzi_gomoku.Wuzi.svg">icons/apps/io.github.wuzi_gomoku.Wuzi.svg</file>
  </gresource>
</gresources>
