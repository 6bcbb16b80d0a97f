entities:
  - id: commuter
    name: Larkspur Commuter
    type: tire
    aliases: [Commuter]
    facts:
      price: $79 each
      season: all-season
      warranty: 45,000 miles
      sizes: 14 to 17 inches
      best for: city driving on a budget
  - id: meridian
    name: Larkspur Meridian
    type: tire
    aliases: [Meridian]
    facts:
      price: $129 each
      season: all-season
      warranty: 70,000 miles
      sizes: 15 to 20 inches
      best for: quiet highway driving
  - id: frostline
    name: Norvik Frostline
    type: tire
    aliases: [Frostline]
    facts:
      price: $145 each
      season: winter
      warranty: 30,000 miles
      sizes: 15 to 19 inches
      best for: snow and ice
  - id: ridgeback
    name: Tarn Ridgeback
    type: tire
    aliases: [Ridgeback]
    facts:
      price: $189 each
      season: all-season
      warranty: 55,000 miles
      sizes: 16 to 20 inches
      best for: gravel and off-road driving
