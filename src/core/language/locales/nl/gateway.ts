import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: 'De gevonden en gecontroleerde feiten beantwoorden deze vraag niet.',
  theirVoice: 'Met ‘wij’ wordt hier de geciteerde pagina bedoeld, niet deze site.',
  searchFailed: 'Een zoekopdracht is mislukt, dus dit is gebaseerd op minder resultaten dan gewoonlijk.',
  noSearch: 'De zoekopdracht is mislukt, dus er was niets te lezen.',
  simulated: 'Gesimuleerd: deze resultaten en modellen zijn verzonnen voor een demonstratie.',
} satisfies GatewayNotices;
