//! Has the games between computers played, one at a time on a worker, whichever page is in view.

use std::collections::HashMap;

use wuzi_core::{
    game::Player,
    message,
    message::Message,
    opponents::{Contender, play_game},
    ticket::Ticket,
    tournament::{Entry, Fixture, Tournament},
};

use super::{Report, TournamentFiles};
use crate::app::{
    controller::{Event, Request, queue::Sender, worker::Worker, workspace::date},
    settings::Settings,
};

#[derive(Clone, Debug)]
pub enum Order {
    /// Goes on as the file of the tournament with this id now says, and before any other.
    Attend(String),
    /// From the worker.
    Played(Ticket, Result<Entry, Message>),
}

pub struct Organiser {
    files: TournamentFiles,
    settings: Settings,
    sender: Sender<Request>,
    /// The tournaments that may have games to play. The last comes first.
    waiting: Vec<String>,
    playing: Option<(Fixture, Worker)>,
    ticket: Ticket,
    /// What has stopped each, until it is attended to again.
    obstacles: HashMap<String, Message>,
}

impl Organiser {
    pub fn new(files: TournamentFiles, settings: Settings, sender: Sender<Request>) -> Self {
        let (waiting, playing, ticket, obstacles) = Default::default();
        Self { files, settings, sender, waiting, playing, ticket, obstacles }
    }

    /// The number of the game that is being played.
    pub fn playing(&self, id: &str) -> Option<usize> {
        let (fixture, _) = self.playing.as_ref()?;
        (fixture.tournament == id).then_some(fixture.number)
    }

    pub fn obstacle(&self, id: &str) -> Option<&Message> {
        self.obstacles.get(id)
    }

    pub fn obey(&mut self, order: Order) -> Option<Event> {
        let id = match order {
            Order::Attend(id) => {
                self.obstacles.remove(&id);
                self.waiting.retain(|other| *other != id);
                self.waiting.push(id.clone());
                id
            }
            Order::Played(ticket, played) => {
                let (fixture, _) = self.playing.take_if(|_| ticket == self.ticket)?;
                let id = fixture.tournament.clone();
                if let Err(cause) =
                    played.and_then(|it| self.files.enter(&Report { fixture, entry: it }))
                {
                    self.obstacles.insert(id.clone(), cause);
                }
                id
            }
        };
        self.go_on();
        Some(Event::Tournament(id))
    }

    fn go_on(&mut self) {
        while let Some(id) = self.waiting.last().cloned() {
            match self.play_next(&id) {
                Ok(true) => return,
                Ok(false) => {}
                Err(cause) => _ = self.obstacles.insert(id, cause),
            }
            self.waiting.pop();
        }
        self.playing = None;
    }

    /// Returns whether a game of this tournament is now being played.
    fn play_next(&mut self, id: &str) -> Result<bool, Message> {
        let may_go_on = |it: &Tournament| !it.is_paused && !self.obstacles.contains_key(id);
        let Some(tournament) = self.files.read(id)?.filter(may_go_on) else { return Ok(false) };
        if self.playing(id).is_some_and(|number| tournament.result(number).is_none()) {
            return Ok(true);
        }
        let Some(number) = tournament.next_between_computers() else { return Ok(false) };
        let [first, second] = tournament.players(number).map(|player| self.contender(player));
        let (players, game) = ([first?, second?], tournament.new_game(number, date()));
        let ticket = self.ticket.renew();
        let reply = move |played| Request::Organise(Order::Played(ticket, played));
        let failure =
            || message!("The computer failed to find a move. Resume to let it try again.");
        let worker = Worker::start(self.sender.clone(), reply(Err(failure())), move |stop, _| {
            let time = tournament.move_time();
            reply(play_game(game, players.each_ref(), time, &mut rand::rng(), stop).and_then(
                |mut played| {
                    tournament.label(&mut played.game, number);
                    Entry::of(&played.game).ok_or_else(failure)
                },
            ))
        });
        self.playing = Some((Fixture { tournament: id.to_owned(), number }, worker));
        Ok(true)
    }

    fn contender(&self, player: &Player) -> Result<Contender, Message> {
        match player.engine() {
            Some(name) => Ok(Contender::program(self.settings.engine_to_run(name)?)),
            None => player.level().unwrap_or_default().parse().map(Contender::Level),
        }
    }
}
