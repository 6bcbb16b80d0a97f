entities:
  - id: alignment
    name: Wheel alignment
    type: service
    aliases: [alignment, tracking]
    facts:
      price: $89
      time: 60 minutes
      vehicles: [car, SUV, light truck]
      done by: dana
    complete: [vehicles]
    boundary: We do not align lifted trucks.
  - id: rotation
    name: Tire rotation
    type: service
    aliases: [rotation, rotate tires]
    facts:
      price: $25
      time: 20 minutes
      recommended interval: every 6,000 miles
  - id: balancing
    name: Wheel balancing
    type: service
    aliases: [balancing]
    facts:
      price: $15 per wheel
      time: 40 minutes
  - id: flat-repair
    name: Flat repair
    type: service
    aliases: [puncture repair, flat tire, puncture]
    facts:
      price: $30
      time: 30 minutes
    boundary: We do not repair sidewall damage.
  - id: installation
    name: Tire installation
    type: service
    aliases: [tire fitting, tire mounting]
    facts:
      price: $22 per tire
      time: 45 minutes
      includes: [balancing, new valve stems, disposal of the old tires]
  - id: seasonal-swap
    name: Seasonal swap
    type: service
    aliases: [winter changeover, tire changeover]
    facts:
      price: $60
      time: 35 minutes
  - id: storage
    name: Tire storage
    type: service
    facts:
      price: $80 per season
  - id: brake-inspection
    name: Brake inspection
    type: service
    aliases: [brake check]
    facts:
      price: $20
      time: 25 minutes
      done by: marcus
  - id: brake-pads
    name: Brake pad replacement
    type: service
    aliases: [new brake pads]
    facts:
      price: $160 per axle
      time: 90 minutes
      done by: marcus
  - id: oil-change
    name: Oil change
    type: service
    facts:
      price: $55
      time: 30 minutes
      includes: [synthetic oil, a new filter]
  - id: tpms
    name: Pressure sensor replacement
    type: service
    aliases: [TPMS]
    facts:
      price: $65 per sensor
      time: 30 minutes
  - id: battery
    name: Battery replacement
    type: service
    aliases: [new battery]
    facts:
      price: $140
      time: 25 minutes

  - id: dana
    name: Dana Okafor
    type: technician
    facts:
      experience: 14 years
      languages: [English, French]
  - id: marcus
    name: Marcus Lindqvist
    type: technician
    facts:
      experience: 9 years
      languages: [English, Spanish]

passages:
  - id: alignment-warranty
    about: alignment
    title: Is there a warranty?
    phrasings: [what if it pulls again]
    text: Alignments are guaranteed for 90 days.
  - id: alignment-signs
    about: alignment
    title: When do I need an alignment?
    phrasings: [my car pulls to one side, the steering wheel is crooked]
    text: You need an alignment if the car pulls to one side or the tires wear unevenly.
  - id: balancing-signs
    about: balancing
    title: Why does my steering wheel shake?
    phrasings: [the car vibrates at speed]
    text: A shake at highway speed usually means that the wheels need balancing.
  - id: free-rotation
    about: rotation
    title: Is rotation free with new tires?
    text: Rotation is free for as long as you own tires that you bought from us.
