passages:
  - id: about
    title: About the shop
    text: Juniper Tire & Wheel is a family-run tire shop that has served Alder Falls since 1998.
  - id: hours
    title: Opening hours
    text: We are open Mon-Fri 8am-6pm and Sat 9am-2pm. We are closed on Sunday.
  - id: address
    title: Where are you?
    text: Our address is 42 Example Road, Alder Falls, next to the post office.
  - id: phone
    title: How do I contact you?
    text: Our phone number is 555-0142, and our email is hello@juniper.example.
  - id: appointments
    title: Do I need an appointment?
    phrasings: [can I walk in, can I just show up]
    text: You do not need an appointment. Walk-ins are welcome, but booked cars go first.
  - id: booking
    title: How do I book?
    text: To book, call 555-0142 during opening hours.
  - id: cancelling
    title: Can I cancel a booking?
    text: You can cancel for free up to 2 hours before your appointment.
  - id: payment
    title: How can I pay?
    text: We take cash, Visa, Mastercard and Apple Pay. We do not take checks.
  - id: financing
    title: Do you offer financing?
    phrasings: [can I pay in installments]
    text: Orders over $400 can be paid in 4 monthly installments with no interest.
  - id: returns
    title: Can I return tires?
    phrasings: [can I get a refund]
    text: You can return tires within 30 days if they have not been mounted.
  - id: own-tires
    title: Can I bring my own tires?
    text: We install tires that you bought elsewhere, for an extra fee of $5 per tire.
  - id: waiting
    title: Can I wait at the shop?
    text: Our waiting room has free wifi and coffee.
  - id: shuttle
    title: Is there a shuttle?
    phrasings: [can you give me a ride home]
    text: Our shuttle runs on weekdays only, and takes you anywhere within 5 miles.
  - id: loaner
    title: Can I borrow a car?
    text: We do not have loaner cars.
  - id: discounts
    title: Are there any discounts?
    text: Students and veterans get 10% off labor.
  - id: towing
    title: Do you tow?
    text: We do not offer towing or roadside assistance.
  - id: engine-work
    title: Do you repair engines?
    text: We do not repair engines, transmissions or bodywork.
  - id: used-tires
    title: Do you sell used tires?
    text: We do not sell used tires.
  - id: electric
    title: Do you work on electric cars?
    text: We service electric and hybrid cars.
