//! Streams and events. Work runs as late as CUDA's rules allow: only when something waits for it.

use crate::clock::{Cost, Time};
use crate::control::{self, Fault, SETTINGS};
use crate::machine::{Id, Machine};
use crate::memory::Memory;
use crate::status::{ApiError, ApiResult};
use std::collections::{BTreeMap, VecDeque};

#[derive(Default)]
pub struct Streams {
    /// A device's default stream has the device's ordinal as its id.
    all: BTreeMap<Id, Stream>,
    events: BTreeMap<Id, Event>,
}

#[derive(Default)]
struct Stream {
    device: usize,
    /// Whether it and the default stream wait for each other.
    blocking: bool,
    destroyed: bool,
    queue: VecDeque<Step>,
    done: usize,
    /// When all that it has been given will be over.
    ends_at: Time,
}

/// A stream, how many of its steps come before the point, and when they are over.
#[derive(Clone, Copy)]
pub struct Point(Id, usize, Time);

pub struct Event {
    device: usize,
    pub recorded: Option<Point>,
}

enum Step {
    Wait(Point),
    Work(&'static str, Box<dyn FnOnce(&mut Memory) -> ApiResult + Send>),
}

impl Machine {
    pub fn create_stream(&mut self, blocking: bool) -> ApiResult<Id> {
        let (device, id) = (self.device()?, self.new_id());
        self.streams.all.insert(id, Stream { device, blocking, ..Stream::default() });
        Ok(id)
    }

    /// Its work still runs, when something waits for it.
    pub fn destroy_stream(&mut self, id: Id) -> ApiResult {
        let id = self.stream(id)?;
        self.streams.all.entry(id).and_modify(|stream| stream.destroyed = true);
        Ok(())
    }

    /// Our id for a caller's stream, where 0 and 1 name the default stream.
    fn stream(&mut self, id: Id) -> ApiResult<Id> {
        if id <= 1 {
            let device = self.device()?;
            self.streams.all.entry(device).or_insert(Stream { device, ..Stream::default() });
            return Ok(device);
        }
        let stream = self.streams.all.get(&id).filter(|stream| !stream.destroyed);
        self.working(stream.ok_or(ApiError::Handle("no such stream"))?.device)?;
        Ok(id)
    }

    pub fn own_stream(&mut self, id: Id) -> ApiResult<Id> {
        let (device, id) = (self.device()?, self.stream(id)?);
        if self.streams.all[&id].device != device {
            return Err(ApiError::Context("the stream is of another context than the current one"));
        }
        Ok(id)
    }

    /// The point after all that the stream has been given so far.
    pub fn end_of(&mut self, stream: Id) -> ApiResult<Point> {
        let id = self.stream(stream)?;
        Ok(self.streams.end(id))
    }

    pub fn enqueue(
        &mut self,
        stream: Id,
        cost: Cost,
        work: impl FnOnce(&mut Memory) -> ApiResult + Send + 'static,
    ) -> ApiResult {
        let id = self.own_stream(stream)?;
        let step = match self.call.1.take_if(|fault| *fault == Fault::Late) {
            Some(_) => Step::Work(self.call.0, Box::new(|_| Err(ApiError::Lost))),
            None if SETTINGS.rates.is_some() => Step::Work(self.call.0, Box::new(|_| Ok(()))),
            None => Step::Work(self.call.0, Box::new(work)),
        };
        let stream = self.streams.push(id, step);
        stream.ends_at = self.clock.book(stream.device, cost, stream.ends_at);
        Ok(())
    }

    pub fn create_event(&mut self) -> ApiResult<Id> {
        let (device, id) = (self.device()?, self.new_id());
        self.streams.events.insert(id, Event { device, recorded: None });
        Ok(id)
    }

    pub fn event(&self, id: Id) -> ApiResult<&Event> {
        let event = self.streams.events.get(&id).ok_or(ApiError::Handle("no such event"))?;
        self.working(event.device).map(|_| event)
    }

    pub fn destroy_event(&mut self, id: Id) -> ApiResult {
        self.event(id)?;
        self.streams.events.remove(&id);
        Ok(())
    }

    pub fn record(&mut self, event: Id, stream: Id) -> ApiResult {
        let (device, id) = (self.event(event)?.device, self.own_stream(stream)?);
        if self.streams.all[&id].device != device {
            return Err(ApiError::Handle("the event and the stream are of different contexts"));
        }
        let recorded = Some(self.streams.end(id));
        self.streams.events.insert(event, Event { device, recorded });
        Ok(())
    }

    pub fn wait_for(&mut self, stream: Id, event: Id) -> ApiResult {
        let id = self.own_stream(stream)?;
        if let Some(point) = self.event(event)?.recorded {
            self.streams.push(id, Step::Wait(point));
        }
        Ok(())
    }

    /// Says "not ready" of unfinished work, but runs it, so that a caller who polls gets on.
    pub fn query(&mut self, point: Point) -> ApiResult {
        if SETTINGS.rates.is_some() {
            self.clock.charge_latency();
            return if self.clock.now < point.2 { Err(ApiError::NotReady) } else { Ok(()) };
        }
        let ready = self.streams.all[&point.0].done >= point.1;
        self.run_to(point)?;
        if ready { Ok(()) } else { Err(ApiError::NotReady) }
    }

    pub fn finish(&mut self, stream: Id) -> ApiResult {
        let end = self.end_of(stream)?;
        self.run_to(end)
    }

    /// Newest stream first: the order least likely to be what a careless caller counts on.
    pub fn finish_device(&mut self, device: usize) -> ApiResult {
        let ends = self.streams.ends(|_, stream| stream.device == device);
        ends.into_iter().rev().try_for_each(|end| self.run_to(end))
    }

    pub fn run_to(&mut self, Point(id, steps, time): Point) -> ApiResult {
        self.clock.now = self.clock.now.max(time);
        let device = self.working(self.streams.all[&id].device)?;
        while let Some(step) = self.streams.next_before(id, steps) {
            let outcome = match step {
                Step::Wait(point) => self.run_to(point),
                Step::Work(function, work) => work(&mut self.memory).inspect_err(|failure| {
                    failure.misuse().inspect(|why| control::report_misuse(function, why));
                }),
            };
            outcome.map_err(|_| self.lose(device))?;
        }
        Ok(())
    }
}

impl Streams {
    fn end(&self, id: Id) -> Point {
        let stream = &self.all[&id];
        Point(id, stream.done + stream.queue.len(), stream.ends_at)
    }

    fn ends(&self, chosen: impl Fn(Id, &Stream) -> bool) -> Vec<Point> {
        let busy = self.all.iter().filter(|(_, stream)| !stream.queue.is_empty());
        busy.filter(|&(&id, stream)| chosen(id, stream)).map(|(&id, _)| self.end(id)).collect()
    }

    fn push(&mut self, id: Id, step: Step) -> &mut Stream {
        let Stream { device, blocking, .. } = self.all[&id];
        let implied = self.ends(|other_id, other| match id == device {
            true => other.device == device && other.blocking,
            false => blocking && other_id == device,
        });
        let stream = self.all.get_mut(&id).expect("streams stay listed");
        for step in implied.into_iter().map(Step::Wait).chain([step]) {
            if let Step::Wait(Point(.., time)) = step {
                stream.ends_at = stream.ends_at.max(time);
            }
            stream.queue.push_back(step);
        }
        stream
    }

    fn next_before(&mut self, id: Id, steps: usize) -> Option<Step> {
        let stream = self.all.get_mut(&id).filter(|stream| stream.done < steps)?;
        stream.done += 1;
        stream.queue.pop_front()
    }
}
