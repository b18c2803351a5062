//! Two sessions and the line between them, in a time of their own.

use std::time::{Duration, Instant, SystemTime};

use crate::{
    formats::{self, Assumed, Format},
    game::{Action, Game, Player},
    online::{Conditions, Footing, Packet, testing::meeting},
    session::{Arrival, Command, Effect, Session, Terms, WithFriend},
};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

pub struct Pair {
    pub sessions: [Session; 2],
    /// Each with when it arrives, and where.
    pub in_flight: Vec<(Duration, usize, String)>,
    pub delay: Duration,
    pub is_connected: bool,
    pub effects: [Vec<Effect>; 2],
    autosaves: [Vec<u8>; 2],
    start: Instant,
    time: Duration,
}

impl Pair {
    /// They are in touch.
    pub fn new(conditions: Conditions) -> Self {
        let mut pair = Self::apart(conditions);
        pair.reconnect();
        pair.pass(0);
        pair
    }

    pub fn apart(conditions: Conditions) -> Self {
        let (in_flight, delay, effects, autosaves, time) = Default::default();
        let (sessions, start) = ([1, 2].map(Session::new), Instant::now());
        let mut pair = Self {
            sessions,
            in_flight,
            delay,
            is_connected: false,
            effects,
            autosaves,
            start,
            time,
        };
        for side in [HOST, GUEST] {
            let game = meeting(conditions, side == HOST).game(Player::default(), None).unwrap();
            pair.take_up(side, Arrival::New(game.try_into().unwrap()));
        }
        pair
    }

    pub fn game(&self, side: usize) -> &Game {
        self.sessions[side].game()
    }

    pub fn footing(&self, side: usize) -> &Footing {
        self.sessions[side].play().footing().unwrap()
    }

    pub fn actions(&self, side: usize) -> Vec<(Action, Duration)> {
        self.game(side).course().actions().map(|(_, action, spent)| (action, spent)).collect()
    }

    pub fn send(&mut self, side: usize, command: Command) {
        let effects = self.sessions[side].apply(command, self.start + self.time);
        self.follow(side, effects);
    }

    pub fn tell(&mut self, side: usize, command: WithFriend) {
        self.send(side, Command::Friend(command));
    }

    pub fn resign(&mut self, side: usize) {
        let seat = self.sessions[side].resigning_seat();
        seat.inspect(|&seat| self.send(side, Command::Act(seat, Action::Resign)));
    }

    /// Each by whoever has the turn, once the last has arrived.
    pub fn play(&mut self, moves: &str) {
        for name in moves.split(' ') {
            let mover = usize::from(self.sessions[GUEST].play().person_to_move().is_some());
            self.send(mover, Command::Place(name.parse().unwrap()));
            self.pass(2 * self.delay.as_millis() as u64);
        }
    }

    /// Lets so many milliseconds go by, with a tick each second.
    pub fn pass(&mut self, millis: u64) {
        let end = self.time + Duration::from_millis(millis);
        loop {
            let tick = Duration::from_secs(self.time.as_secs() + 1).min(end);
            let next = self.in_flight.iter().enumerate().min_by_key(|(_, it)| it.0);
            if let Some((index, _)) = next.filter(|(_, it)| it.0 <= tick) {
                let (arrival, side, line) = self.in_flight.remove(index);
                self.time = self.time.max(arrival);
                self.hear(side, &line);
            } else if self.time == end {
                return;
            } else {
                self.time = tick;
                [HOST, GUEST].into_iter().for_each(|side| self.send(side, Command::Tick));
            }
        }
    }

    pub fn hear(&mut self, side: usize, line: &str) {
        let Ok(Packet::Report(report)) = Packet::decode(line.as_bytes()) else { panic!("{line}") };
        self.tell(side, WithFriend::Heard(report.into(), SystemTime::UNIX_EPOCH + self.time));
    }

    /// Neither side is told.
    pub fn cut(&mut self) {
        self.is_connected = false;
        self.in_flight.clear();
    }

    pub fn reconnect(&mut self) {
        self.is_connected = true;
        [HOST, GUEST].into_iter().for_each(|side| self.tell(side, WithFriend::Connected));
    }

    /// It starts again from its file, and the player continues the game.
    pub fn kill(&mut self, side: usize) {
        self.cut();
        let game = formats::read(&self.autosaves[side][..], Assumed::default()).unwrap().game;
        self.sessions[side] = Session::new(self.time.as_millis() as u64);
        self.take_up(side, Arrival::Recovered(game.try_into().unwrap()));
        self.send(side, Command::Resume);
    }

    #[track_caller]
    pub fn assert_same(&self) {
        let [host, guest] = [HOST, GUEST].map(|side| {
            let game = self.game(side);
            (self.actions(side), game.outcome(), game.series(), game.seats.first_seat_side)
        });
        assert_eq!(host, guest);
    }

    fn take_up(&mut self, side: usize, arrival: Arrival) {
        let effects = self.sessions[side].take_up(arrival, self.start + self.time);
        self.follow(side, effects);
    }

    fn follow(&mut self, side: usize, effects: Vec<Effect>) {
        if effects.contains(&Effect::Changed) {
            self.autosaves[side] = Format::Json.write(self.game(side)).unwrap().bytes;
        }
        for effect in effects {
            match &effect {
                Effect::Tell(report) if self.is_connected => {
                    let line = Packet::Report(*report.clone()).encode();
                    self.in_flight.push((self.time + self.delay, 1 - side, line));
                }
                Effect::RematchAgreed => {
                    let rematch = Terms::with_friend_again(self.game(side), None).unwrap();
                    self.take_up(side, Arrival::New(rematch));
                }
                _ => {}
            }
            self.effects[side].push(effect);
        }
    }
}
