<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.wuzi_gomoku.Wuzi" path="/io/github/wuzi_gomoku/Wuzi/">
    <key name="mode" type="s">
      <choices>
        <choice value="two-players"/>
        <choice value="computer"/>
        <choice value="watch"/>
        <choice value="friend"/>
      </choices>
      <default>'computer'</default>
      <summary>Who plays a new game</summary>
    </key>
    <key name="rule" type="s">
      <choices>
        <choice value="freestyle"/>
        <choice value="standard"/>
        <choice value="renju"/>
        <choice value="caro"/>
      </choices>
      <default>'freestyle'</default>
      <summary>The rule of a new game</summary>
    </key>
    <key name="size" type="u">
      <range min="5" max="22"/>
      <default>15</default>
      <summary>The board size of a new game</summary>
    </key>
    <key name="opening" type="s">
      <choices>
        <choice value="free"/>
        <choice value="balanced"/>
        <choice value="swap"/>
        <choice value="swap2"/>
        <choice value="pro"/>
        <choice value="long-pro"/>
        <choice value="rif"/>
        <choice value="yamaguchi"/>
        <choice value="soosyrv-8"/>
        <choice value="taraguchi-10"/>
      </choices>
      <default>'free'</default>
      <summary>The opening rule of a new game</summary>
    </key>
    <key name="player" type="s">
      <default>''</default>
      <summary>The id of the profile that plays and trains; empty for the guest</summary>
    </key>
    <key name="second-player" type="s">
      <default>''</default>
      <summary>The id of the other profile in a game between two people</summary>
    </key>
    <key name="engines" type="a(ss)">
      <default>[]</default>
      <summary>The name and path of each other engine</summary>
    </key>
    <key name="analysis-lines" type="u">
      <range min="1" max="10"/>
      <default>3</default>
      <summary>How many lines the analysis shows</summary>
    </key>
    <key name="analyser" type="s">
      <default>""</default>
      <summary>The name of the added engine that finds the best moves, or empty for Wuzi’s own</summary>
    </key>
    <key name="engine-seconds" type="u">
      <range min="1" max="300"/>
      <default>2</default>
      <summary>Seconds that another engine has for a move, with no clock</summary>
    </key>
    <key name="level" type="s">
      <default>'sprout'</default>
      <summary>The computer’s level</summary>
      <description>A level’s id, “auto”, or “engine:” and the name of another engine.</description>
    </key>
    <key name="colour" type="s">
      <choices>
        <choice value="black"/>
        <choice value="white"/>
      </choices>
      <default>'black'</default>
      <summary>The person’s colour against the computer or an invited friend</summary>
    </key>
    <key name="black-level" type="s">
      <default>'expert'</default>
      <summary>Black’s level in a watched game</summary>
    </key>
    <key name="white-level" type="s">
      <default>'expert'</default>
      <summary>White’s level in a watched game</summary>
    </key>
    <key name="pace" type="s">
      <choices>
        <choice value="slow"/>
        <choice value="normal"/>
        <choice value="fast"/>
      </choices>
      <default>'normal'</default>
      <summary>The pace of a watched game</summary>
    </key>
    <key name="clock" type="s">
      <choices>
        <choice value="none"/>
        <choice value="per-move"/>
        <choice value="per-game"/>
      </choices>
      <default>'none'</default>
      <summary>The kind of clock in a new game</summary>
    </key>
    <key name="move-seconds" type="u">
      <range min="1" max="600"/>
      <default>30</default>
      <summary>Seconds for each move, with a per-move clock</summary>
    </key>
    <key name="game-minutes" type="u">
      <range min="1" max="180"/>
      <default>10</default>
      <summary>Minutes for each player, with a per-game clock</summary>
    </key>
    <key name="increment-seconds" type="u">
      <range min="0" max="120"/>
      <default>5</default>
      <summary>Seconds added after each move, with a per-game clock</summary>
    </key>
    <key name="head-start" type="s">
      <choices>
        <choice value="none"/>
        <choice value="black"/>
        <choice value="white"/>
      </choices>
      <default>'none'</default>
      <summary>Who gets a head start in a game between two people</summary>
    </key>
    <key name="own-head-start" type="b">
      <default>false</default>
      <summary>Whether the person gets a head start against the computer</summary>
    </key>
    <key name="handicap-stones" type="u">
      <range min="0" max="4"/>
      <default>2</default>
      <summary>The stones that a player with a head start begins with</summary>
    </key>
    <key name="time-factor" type="u">
      <range min="1" max="10"/>
      <default>2</default>
      <summary>How many times the usual time a player with a head start has</summary>
    </key>
    <key name="own-coach" type="b">
      <default>true</default>
      <summary>Whether the coach helps the player with a head start, and only them</summary>
    </key>
    <key name="theme" type="s">
      <choices>
        <choice value="wood"/>
        <choice value="paper"/>
        <choice value="slate"/>
        <choice value="high-contrast"/>
      </choices>
      <default>'wood'</default>
      <summary>The look of the board</summary>
    </key>
    <key name="show-coordinates" type="b">
      <default>false</default>
      <summary>Show letters and numbers around the board</summary>
    </key>
    <key name="show-move-numbers" type="b">
      <default>false</default>
      <summary>Show each stone’s move number</summary>
    </key>
    <key name="strict-fouls" type="b">
      <default>false</default>
      <summary>Let a forbidden point be played, and lose</summary>
    </key>
    <key name="hide-fouls" type="b">
      <default>false</default>
      <summary>Leave forbidden points unmarked while a game goes on</summary>
    </key>
    <key name="show-threats" type="b">
      <default>false</default>
      <summary>Mark open threes, fours and winning points</summary>
    </key>
    <key name="warn-before-losing" type="b">
      <default>false</default>
      <summary>Hold back a move that loses by force until it is repeated</summary>
    </key>
    <key name="sound-effects" type="b">
      <default>true</default>
      <summary>Play sound effects</summary>
    </key>
    <key name="music" type="b">
      <default>false</default>
      <summary>Play background music</summary>
    </key>
    <key name="volume" type="u">
      <range min="0" max="100"/>
      <default>70</default>
      <summary>The volume of effects and music, in percent</summary>
    </key>
    <key name="window-width" type="i">
      <default>1000</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>730</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="relay" type="s">
      <default>''</default>
      <summary>The relay for playing online</summary>
      <description>Empty for the public relays, “none” for direct connections only, or a relay’s URL</description>
    </key>
    <key name="guest-name" type="s">
      <default>''</default>
      <summary>What friends online see of a player who has no profile</summary>
    </key>
    <key name="online-help" type="b">
      <default>false</default>
      <summary>Whether an invitation allows hints, threat marks and analysis</summary>
    </key>
    <key name="mute-chat" type="b">
      <default>false</default>
      <summary>Whether what a friend says is left out</summary>
    </key>
  </schema>
</schemalist>
